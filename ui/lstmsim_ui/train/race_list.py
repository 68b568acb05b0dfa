"""The document's races and sweeps, as a list in which to reopen, rename and delete them."""

from functools import partial

from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from lstmsim.session.document import Entry
from lstmsim.support.language import exact, percent, score_text, tr
from lstmsim.tasks import TASKS
from lstmsim.training.race import Point
from lstmsim.training.race_settings import RaceSettings
from lstmsim.training.sweep import SweepResult
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.train import entries
from lstmsim_ui.train.racer_style import racer_styles
from lstmsim_ui.train.sweeper import Sweeper
from lstmsim_ui.train.trainer import Trainer
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import button, icon_button
from lstmsim_ui.widgets.labels import LiveLabel
from lstmsim_ui.widgets.layout import column, row, scroll_area
from lstmsim_ui.widgets.menus import Popup

LONGEST_NAME = 80


class RaceList(Popup):
    def __init__(self, anchor: QWidget, workspace: Workspace) -> None:
        scroll = scroll_area()
        super().__init__(anchor, column(scroll))
        self.setObjectName("race_list")
        scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll, self._workspace = scroll, workspace
        self._trainer, self._sweeper = workspace.service(Trainer), workspace.service(Sweeper)
        self.rows: dict[int, EntryRow] = {}
        for source in (workspace, self._trainer, self._sweeper):
            source.changed.connect(self._follow)

    def open(self) -> None:
        """Show the entries as they are now, newest first."""
        if not self._workspace.document.entries:
            self.hide()
            return
        self.rows = {
            number: EntryRow(self, entry)
            for number, entry in reversed(self._workspace.document.entries.items())
        }
        page = QWidget()
        page.setLayout(column(*self.rows.values(), None, gap=14))
        page.setObjectName("race_rows")
        page.setStyleSheet("#race_rows { background: transparent }")
        if old := self._scroll.takeWidget():
            old.deleteLater()
        self._scroll.setWidget(page)
        self._scroll.viewport().setAutoFillBackground(False)
        room = self._anchor.window().size() * 0.7
        height = min(page.sizeHint().height(), room.height())
        self._scroll.setFixedSize(min(theme.px(820), room.width()), height)
        super().open()
        self.setFocus()
        self._follow()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The window's shortcuts do not reach a popup."""
        if event.matches(QKeySequence.StandardKey.Undo):
            self._workspace.undo_stack.undo()
            self.open()
        else:
            super().keyPressEvent(event)

    def reopen(self, number: int) -> None:
        self.hide()
        entries.reopen(self._workspace, number)

    def rename(self, number: int, name: str) -> None:
        entries.rename(self._workspace, number, name)

    def delete(self, number: int) -> None:
        entries.delete(self._workspace, number)
        self.open()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        document = self._workspace.document
        on_show = document.sweep_on_show if document.state.shows_seeds else self._trainer.number
        for number in self.rows.keys() & document.entries.keys():
            self.rows[number].show_entry(document.entries[number], number == on_show)


class EntryRow(QWidget):
    def __init__(self, owner: RaceList, entry: Entry) -> None:
        super().__init__()
        self.name = QLineEdit(entry.title, maxLength=LONGEST_NAME)
        self.name.setAccessibleName(tr("Name"))
        self.name.setToolTip(tr("Type to rename it"))
        self.name.setStyleSheet(f"font-size: {theme.px(15)}px; padding: {theme.px(4)}px")
        self.name.setFixedWidth(theme.px(170))
        self.name.setCursorPosition(0)
        self.name.editingFinished.connect(
            lambda: owner.rename(entry.number, self.name.text().strip())
        )
        self.settings, self.standing = LiveLabel("text"), LiveLabel()
        self.reopen = button("", partial(owner.reopen, entry.number), "pill")
        self.reopen.setFixedWidth(theme.px(92))
        self.reopen.setCheckable(True)
        self.delete = icon_button(
            "trash-can-outline", tr("Delete"), partial(owner.delete, entry.number), "quiet"
        )
        lines = column(self.settings, self.standing, gap=0)
        self.setLayout(row(self.name, lines, self.reopen, self.delete, gap=10, grow=lines))

    def show_entry(self, entry: Entry, on_show: bool) -> None:
        self.settings.setText(_describe_settings(entry))
        self.standing.setText(_describe_standing(entry))
        self.reopen.setText(tr("On show") if on_show else tr("Reopen"))
        self.reopen.setChecked(on_show)


def _describe_settings(entry: Entry) -> str:
    settings, recipe = entry.settings, entry.settings.recipe
    parts = [settings.title]
    if settings.origin:
        parts.append(tr("trained further"))
    elif settings.data and settings.data.horizon > 1:
        parts.append(tr("{count:,} steps at once", count=settings.data.horizon))
    if not (settings.data or (isinstance(entry.result, SweepResult) and entry.result.sweep.gaps)):
        if settings.has_gap:
            parts.append(tr("distance {gap}", gap=recipe.gap))
        elif not (settings.origin or TASKS[settings.task].gap_label):
            parts.append(tr("sequence length {gap}", gap=recipe.gap))
    sizes = dict.fromkeys("+".join([str(each.units)] * each.layers) for each in settings.racers)
    parts.append(tr("{units} units", units=", ".join(sizes)))
    parts.append(tr("rate {rate}", rate=exact(recipe.learning_rate)))
    parts.append(tr("seed {seed}", seed=recipe.seed))
    return " · ".join(parts)


def _last_score(point: Point, settings: RaceSettings) -> str:
    """On the user's data, the accuracy to quote is that on the test."""
    if settings.data or point.accuracy is None:
        return tr("loss {loss}", loss=score_text(point.loss))
    return percent(point.accuracy)


def _describe_standing(entry: Entry) -> str:
    result, names = entry.result, [style.name for style in racer_styles(entry.settings.racers)]
    if isinstance(result, SweepResult):
        done = tr(
            "{done} of {planned} races are done",
            done=len(result.trials),
            planned=result.sweep.races,
        )
        return " · ".join([done, *names])
    history = result.history
    last = max(history.settings.recipe.updates, history.updates)
    scores = (
        f"{name} {_last_score(lane.points[-1], history.settings)}"
        for name, lane in zip(names, history.lanes, strict=True)
    )
    return " · ".join(
        [tr("update {update:,} of {last:,}", update=history.updates, last=last), *scores]
    )
