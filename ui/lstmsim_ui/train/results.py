"""What the racers make of the user's own data: a forecast, or some writing."""

import numpy as np
from PySide6.QtGui import QColor, QTextCharFormat
from PySide6.QtWidgets import QPlainTextEdit

from lstmsim.model.model import Model
from lstmsim.support.language import exact, tr
from lstmsim.tasks.series import Forecast, Series
from lstmsim.training.loop import Score
from lstmsim.training.race import HOTTEST
from lstmsim.training.sampling import sample
from lstmsim_ui.core.panel import Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.plots.lines import PLAIN, LinePlot, PlotLine, span_of
from lstmsim_ui.train.base import TrainPanel
from lstmsim_ui.train.follower import Follower
from lstmsim_ui.train.racer_style import RacerStyle, racer_styles
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import Choice, icon_button, label
from lstmsim_ui.widgets.number_box import NumberBox

NEWEST_STEPS = 100
SAMPLE_LENGTH = {"characters": 200, "words": 45}


class ForecastPanel(TrainPanel):
    name = "forecast"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Forecast"))
        self.plot = LinePlot(tr("Forecast"), tr("step"), 205)
        self.plot.margins.setLeft(66)
        self.body.addWidget(self.plot)
        spans = {True: tr("Last {count}", count=NEWEST_STEPS), False: tr("All the test")}
        self._newest = Choice(tr("Steps on show"), spans, lambda _: self.redraw())
        self._newest.setProperty("kind", "small")
        self.controls.addWidget(self._newest)
        self.offer_pages()
        self.forecasts = Follower[list[tuple[RacerStyle, Forecast]]](self)
        self.forecasts.changed.connect(self._catch_up)

    def depends_on(self) -> object:
        return self.forecasts.result, self.trainer.task

    def follow(self) -> None:
        super().follow()
        task, models, outcome = self.trainer.task, self.trainer.models, self.trainer.outcome
        if outcome and isinstance(task, Series) and task.reader == models[0].reader:
            settings = outcome.history.settings
            racers = list(zip(racer_styles(settings.racers), models, strict=True))
            gap = settings.recipe.gap
            self.forecasts.want(models, lambda: [(who, task.forecast(m, gap)) for who, m in racers])
        else:
            self.forecasts.want((), list)

    def redraw(self) -> None:
        results = self.forecasts.result
        missing = (
            tr("The forecast needs the table as it was when the models learnt from it.")
            if self.trainer.task
            else tr("The table has not been read. Press “Read the file”.")
        )
        self.plot.message = missing if results == [] else ""
        if not results:
            self.plot.show_lines([], PLAIN, (0, 1))
            return
        first = results[0][1]
        part = slice(-NEWEST_STEPS if self._newest.key() else 0, None)
        x = (first.start + 1 + np.arange(len(first.truth)))[part]

        def off_by(error: float) -> str:
            return tr("off by {error}", error=exact(float(f"{error:.3g}")))

        repeating = off_by(first.repeating_error)
        lines = [
            PlotLine(tr("last value"), x, first.repeated[part], "muted", "dotted", repeating, 1.5),
            PlotLine(tr("truth"), x, first.truth[part], "text", width=3.6),
            *(
                PlotLine(name, x, each.predicted[part], role, style, off_by(each.error), 1.6)
                for (name, role, style, _), each in results
            ),
        ]
        self.hint.setText(
            tr("one step ahead; mean errors over the whole test: {column}", column=first.column)
        )
        self.plot.x_range = (float(x[0]), float(x[-1]))
        least = 1e-6 * float(np.abs(first.truth).max()) or 1
        self.plot.show_lines(lines, PLAIN, span_of(lines, least))

    def table(self) -> Table | None:
        if not (results := self.forecasts.result):
            return None
        first = results[0][1]
        columns = np.array([first.truth, first.repeated, *(each.predicted for _, each in results)])
        return [("step", "truth", "last_value", *(who.name for who, _ in results))] + [
            (step, *values) for step, values in enumerate(columns.T.tolist(), first.start + 1)
        ]


class WritingPanel(TrainPanel):
    name = "writing"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Writing"), tr("each goes on from the example"))
        self.page = QPlainTextEdit(readOnly=True)
        self.page.setAccessibleName(tr("Writing"))
        self.page.setStyleSheet(f"border: none; padding: 0; font-size: {theme.px(16)}px")
        self.body.addWidget(self.page)
        self._seed = 0
        self.temperature = NumberBox(tr("Temperature"), 0, HOTTEST, self._warmed, decimals=2)
        self.temperature.setFixedWidth(theme.px(96))
        self.temperature.setToolTip(tr("0 always takes the likeliest token. Higher is bolder."))
        self.temperature.setSingleStep(0.1)
        again = icon_button("dice-multiple-outline", tr("Write again"), self._write_again, "quiet")
        for control in (label(tr("Temperature"), "hint"), self.temperature, again):
            self.controls.addWidget(control)
        self.offer_pages()
        self.samples = Follower[list[tuple[RacerStyle, Score, str]]](self)
        self.samples.changed.connect(self._catch_up)

    def depends_on(self) -> object:
        return self.samples.result

    def follow(self) -> None:
        super().follow()
        trainer, seed = self.trainer, self._seed
        heat, start, models = trainer.settings.temperature, trainer.example, trainer.models
        if self.temperature.value() != heat:
            self.temperature.setValue(heat)
        settings = trainer.outcome.history.settings if trainer.outcome else None
        if settings and settings.data and not settings.data.is_table:
            length = SAMPLE_LENGTH[settings.data.unit]
            racers = list(zip(racer_styles(settings.racers), models, strict=True))
            self.samples.want(
                (models, start, heat, seed),
                lambda: [
                    (who, _score(m), sample(m, start, length, heat, seed)) for who, m in racers
                ],
            )
        else:
            self.samples.want((), list)

    def redraw(self) -> None:
        scrolled = self.page.verticalScrollBar().value()
        self.page.clear()
        cursor = self.page.textCursor()
        for index, (who, score, text) in enumerate(self.samples.result or ()):
            cursor.insertText(
                "\n\n" * bool(index) + f"{who.name}  ", _look(theme.colour(who.role), True)
            )
            surprise = tr(
                "{bits:.2f} bits a token on the test text · perplexity {perplexity:.4g}",
                bits=score.bits,
                perplexity=round(score.perplexity, 1),
            )
            cursor.insertText(f"{surprise}\n", _look(theme.colour("muted"), False))
            cursor.insertText(text.replace("\n", " ↵ "), _look(theme.colour("text"), False))
        self.page.verticalScrollBar().setValue(scrolled)

    def table(self) -> Table:
        rows = ((who.name, text, score.bits) for who, score, text in self.samples.result or ())
        return [("model", "text", "bits"), *rows]

    def _warmed(self, temperature: float) -> None:
        self.trainer.set_temperature(temperature)

    def _write_again(self) -> None:
        self._seed += 1
        self.follow()


def _score(model: Model) -> Score:
    return Score(model.about.facts["loss"], model.about.facts["accuracy"])


def _look(colour: QColor, bold: bool) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setForeground(colour)
    look.setFont(theme.font(bold=bold))
    return look
