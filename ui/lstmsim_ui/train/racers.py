"""The racers: how each is built, how it stands, and the way to open it."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QMenu, QWidget

from lstmsim.cells import CELLS, CellName
from lstmsim.leads.train import standing
from lstmsim.model.about import About
from lstmsim.model.legend import shape_of
from lstmsim.model.model import Model
from lstmsim.model.readers.tokens import visible
from lstmsim.state import ViewName
from lstmsim.support.language import percent, quoted, significant, tr
from lstmsim.tasks.base import Excerpt
from lstmsim.tasks.own_data import OwnData
from lstmsim.training.probe import Probe, judged_step
from lstmsim.training.race import Lane
from lstmsim.training.race_settings import MAX_RACERS, RaceSettings
from lstmsim.worked.lines import written
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.plots.items import PEN_STYLES
from lstmsim_ui.train.base import TrainPanel
from lstmsim_ui.train.forms import RacerFields
from lstmsim_ui.train.probes import Probes
from lstmsim_ui.train.racer_style import RacerStyle, named_racers, racer_styles
from lstmsim_ui.train.trainer import Trainer
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import button, icon_button
from lstmsim_ui.widgets.drawing import Canvas, draw_text, fitted, pen
from lstmsim_ui.widgets.labels import Instruction, as_tip
from lstmsim_ui.widgets.layout import column, row
from lstmsim_ui.widgets.menus import Popup, add_option, filled_menu


class Standing(Canvas):
    """A racer's name and standing, then as many of its other lines as there is room for."""

    def __init__(self) -> None:
        super().__init__("")
        self.racer_style, self.status, self.lines = (
            RacerStyle("", "text", "solid"),
            ("", "text"),
            ["", ""],
        )

    def show_racer(
        self, racer_style: RacerStyle, status: tuple[str, str], lines: list[str]
    ) -> None:
        self.racer_style, self.status, self.lines = racer_style, status, lines
        self.setAccessibleName(". ".join([racer_style.name, status[0], *lines]))
        self.setToolTip(as_tip("\n".join(lines)))
        self.update()

    def paint(self, painter: QPainter) -> None:
        step, left = theme.px(21), theme.px(16)
        count = min(max((self.height() - theme.px(6)) // step, 1), 1 + len(self.lines))
        top = (self.height() - (count - 1) * step) / 2
        name, role, style, *_ = self.racer_style
        stripe = pen(role, 4)
        stripe.setStyle(PEN_STYLES.get(style, stripe.style()))
        painter.setPen(stripe)
        x: float = theme.px(4)
        painter.drawLine(QPointF(x, top - step / 2), QPointF(x, top + (count - 0.5) * step))
        size = max(fitted(name, theme.TITLE, self.width() * 0.62, True), theme.SMALL)
        right = draw_text(
            painter, name, left, top, role, size, True, most=self.width() - left
        ).right()
        right += theme.px(10)
        status, colour = self.status
        right = draw_text(painter, status, right, top, colour, most=self.width() - right).right()
        if count == 1:
            x = right + theme.px(10)
            draw_text(painter, self.lines[0], x, top, "muted", theme.SMALL, most=self.width() - x)
        for index, line in enumerate(self.lines[: count - 1], 1):
            y, room = top + index * step, self.width() - left
            draw_text(painter, line, left, y, "muted", theme.SMALL, most=room)


class RacerRow(QWidget):
    def __init__(self, workspace: Workspace, index: int) -> None:
        super().__init__()
        self._workspace, self._trainer, self._index = workspace, workspace.service(Trainer), index
        self.standing, self.fields = Standing(), RacerFields(self._trainer, index)
        self.open = button(tr("Open"), kind="pill")
        self.open.setMenu(filled_menu(self.open, self._fill_views))
        self.edit = icon_button("tune-variant", tr("Change this model"), kind="quiet")
        self.remove = button(tr("Remove from the race"), self._remove)
        self.popup = Popup(self.edit, column(self.fields.rows, self.remove, gap=12))
        self.edit.clicked.connect(self.popup.open)
        self.setLayout(row(self.standing, self.open, self.edit, gap=4, grow=self.standing))

    def _fill_views(self, menu: QMenu) -> None:
        trainer, outcome = self._trainer, self._trainer.outcome
        menu.addAction(tr("Step through it"), partial(self._open_in, "step"))
        menu.addAction(tr("See what it predicts"), partial(self._open_in, "predict"))
        menu.addAction(tr("Compare its gradients"), partial(self._open_in, "gradients"))
        if not (outcome and outcome.history.updates and self._index < len(outcome.history.lanes)):
            return
        menu.addSeparator()
        for best, index, title in (
            (True, outcome.best(self._index), tr("Use the best checkpoint: update {update:,}")),
            (False, -1, tr("Use the newest checkpoint: update {update:,}")),
        ):
            text = title.format(update=outcome.models[index][self._index].about.facts["updates"])
            is_used = not trainer.shown.rewound and best == trainer.shown.prefers_best
            add_option(menu, text, partial(trainer.shown.prefer_best, best), is_used)

    def _open_in(self, view: ViewName) -> None:
        trainer, library = self._trainer, self._workspace.library
        racers = named_racers(self._workspace)
        if self._index >= len(racers):
            return
        chosen = range(len(racers)) if view == "gradients" else [self._index]
        names = {index: library.add(*racers[index]) for index in chosen}
        probed = self._workspace.service(Probes)
        model = racers[self._index][1]
        shown = trainer.excerpt(1 if view == "predict" else 0)
        text, dates = Excerpt(model.about.example) if probed.found.problem else shown
        self._workspace.choose_model(
            names.pop(self._index),
            view=view,
            panels=(),
            compare=tuple(names.values()),
            text=text,
            dates=dates,
            contrast=None,
            step=0,
            loss_step=judged_step(model, model.read(text)) + 1,
        )

    def _remove(self) -> None:
        self.popup.hide()
        self._trainer.change(lambda settings: settings.with_racers(self._index))


class RacersPanel(TrainPanel):
    name = "racers"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("The models"))
        self._advice = Instruction(tr("open one to look inside"))
        self.rows: list[RacerRow] = []
        self._add = icon_button("plus", tr("Add a model"), kind="quiet")
        self._add.setMenu(filled_menu(self._add, self._fill_cells))
        self.controls.addWidget(self._add)
        self.body.setSpacing(theme.px(2))
        self._probes = workspace.service(Probes)
        self._probes.changed.connect(self._catch_up)

    def depends_on(self) -> object:
        found = self._probes.found.latest, self.scoring.models
        return (
            super().depends_on(),
            self.trainer.settings.racers,
            found,
            self.workspace.state.shows_seeds,
        )

    def redraw(self) -> None:
        settings, outcome = self.trainer.settings, self.trainer.outcome
        racers = settings.racers
        while len(self.rows) < len(racers):
            self.rows.append(RacerRow(self.workspace, len(self.rows)))
            self.body.addWidget(self.rows[-1], 1)
        for index, each in enumerate(self.rows):
            each.setVisible(index < len(racers))
        self._add.setEnabled(len(racers) < MAX_RACERS)
        self._add.setVisible(not settings.origin)
        is_single = not self.workspace.state.shows_seeds  # several seeds leave no model to open
        is_known = is_single and outcome and outcome.history.settings.racers == racers
        lanes = outcome.history.lanes if outcome and is_known else ()
        self.set_heading(self.title.text(), self._advice if is_single else "")
        scores = [standing(test, self.scoring.part) for test in self.scoring.tests]
        probed, probes = self._probes.found.latest or ((), [])
        for index, (design, racer_style) in enumerate(
            zip(racers, racer_styles(racers), strict=True)
        ):
            start = tr("trained further") if settings.origin else design.describe(racer_style.name)
            lines, status = [start], ("", "text")
            if lanes:
                model = self.trainer.shown.models[index]
                score = scores[index] if index < len(scores) else ""
                status = _status(lanes[index], model.about, settings.data, score)
                lines = self._lines(lines[0], model, probes[index] if probed == racers else None)
            self.rows[index].standing.show_racer(racer_style, status, lines)
            self.rows[index].open.setEnabled(bool(lanes))
            self.rows[index].open.setVisible(is_single)
            self.rows[index].edit.setVisible(not settings.origin)
            self.rows[index].remove.setEnabled(len(racers) > 1)

    def _lines(self, start: str, model: Model, probe: Probe | None) -> list[str]:
        """The last is the first to give way in a small card."""
        trainer, origin = self.trainer, self.trainer.settings.origin
        if origin:
            built = tr("From {model}", model=self.workspace.library.label(origin))
        else:
            count = tr("{count:,} parameters", count=model.network.parameter_count())
            built = " · ".join(filter(None, [*shape_of(model), count, start]))
        answer = [_answer(probe)] if probe else []
        if trainer.settings.data and trainer.trained and trainer.shown.shows_best:
            return [_best(model.about.facts), *answer, built]
        return [built, *answer]

    def follow(self) -> None:
        for each in self.rows[: len(self.trainer.settings.racers)]:
            each.fields.follow()

    def _fill_cells(self, menu: QMenu) -> None:
        for name, cell in CELLS.items():
            add = partial(self.trainer.change, partial(_with, name))
            menu.addAction(tr(cell.title), add)


def _status(lane: Lane, about: About, data: OwnData | None, score: str) -> tuple[str, str]:
    """A few words and their colour, for the checkpoint that `about` describes.

    `score` is that on the test of the user's data, once it is known.
    """
    update = about.facts["updates"]
    if lane.diverged and (data or update == lane.points[-1].update):
        return tr("diverged after update {update:,}", update=lane.points[-1].update), "error"
    if lane.solved_at is not None and update >= lane.solved_at:
        return tr("solved it at update {update:,}", update=lane.solved_at), "text"
    if about.origin == "untrained":
        return tr("untrained"), "text"
    return score if data else tr("{share} right", share=percent(about.facts["accuracy"])), "text"


def _best(facts: Mapping[str, Any]) -> str:
    loss = written(facts["loss"])
    return tr(
        "Best at update {update:,}: validation loss {loss}", update=facts["updates"], loss=loss
    )


def _answer(probe: Probe) -> str:
    if isinstance(probe.target, str):
        token = quoted(visible(probe.target))
        return tr("On the example it gives {token} {share}", token=token, share=percent(probe.said))
    if probe.target is None:
        return tr("On the example it says {said}", said=significant(probe.said, 4))
    return tr(
        "On the example it says {said}, where {due} is right",
        said=significant(probe.said, 4),
        due=significant(probe.target, 4),
    )


def _with(cell: CellName, settings: RaceSettings) -> RaceSettings:
    added = settings.usual_racer(cell, like=settings.racers[0])
    return settings.with_racers(len(settings.racers), added)
