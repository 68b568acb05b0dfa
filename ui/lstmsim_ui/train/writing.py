"""What the racers write, once they have read the user's text."""

from PySide6.QtWidgets import QPlainTextEdit

from lstmsim.leads.train import part_name
from lstmsim.model.model import Model
from lstmsim.support.language import score_text, tr
from lstmsim.support.options import options_of
from lstmsim.training.loop import Score
from lstmsim.training.probe import sample
from lstmsim.training.race_settings import RaceSettings
from lstmsim_ui.core.background import Background
from lstmsim_ui.core.panel import Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.train.base import TrainPanel
from lstmsim_ui.train.racer_style import RacerStyle, racer_styles
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import icon_button
from lstmsim_ui.widgets.fields import Fields
from lstmsim_ui.widgets.labels import label

SAMPLE_LENGTH = {"characters": 200, "words": 45}


class WritingPanel(TrainPanel):
    name = "writing"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Generated text"), tr("each continues the example"))
        self.page = QPlainTextEdit(readOnly=True)
        self.page.setAccessibleName(tr("Generated text"))
        self.page.setStyleSheet(f"border: none; padding: 0; font-size: {theme.px(16)}px")
        self.body.addWidget(self.page)
        self._seed = 0
        self._fields = Fields(options_of(RaceSettings, "temperature"), self.trainer.set)
        self.temperature = self._fields.controls["temperature"]
        again = icon_button(
            "dice-multiple-outline", tr("Generate again"), self._write_again, "quiet"
        )
        for control in (label(tr("Temperature"), "hint"), self.temperature, again):
            self.controls.addWidget(control)
        self.offer_pages()
        self.samples = Background[list[tuple[RacerStyle, Model, str]]](
            self, self._catch_up, trailing=True
        )

    def depends_on(self) -> object:
        trainer, seed = self.trainer, self._seed
        heat, start, models = trainer.settings.temperature, trainer.example, trainer.shown.models
        settings = trainer.outcome.history.settings if trainer.outcome else None
        if settings and settings.data and settings.data.kind == "text":
            racers = list(zip(racer_styles(settings.racers), models, strict=True))
            self.samples.get(
                (models, start, heat, seed),
                lambda: [(who, m, _sample(m, start, heat, seed)) for who, m in racers],
            )
        elif not trainer.task:  # between two races on one text, the old samples stay
            self.samples.forget()
        return self.samples.latest, self.scoring.models

    def follow(self) -> None:
        super().follow()
        self._fields.show({"temperature": self.trainer.settings.temperature})

    def redraw(self) -> None:
        scrolled = self.page.verticalScrollBar().value()
        self.page.clear()
        cursor = self.page.textCursor()
        for index, (who, model, text) in enumerate(self.samples.latest or ()):
            score, part = self._score(model)
            cursor.insertText(
                "\n\n" * bool(index) + f"{who.name}  ", theme.text_format(who.role, bold=True)
            )
            surprise = tr(
                "{bits:.2f} bits a token on {part} · perplexity {perplexity}",
                part=part,
                bits=score.bits,
                perplexity=score_text(score.perplexity),
            )
            cursor.insertText(f"{surprise}\n", theme.text_format("muted"))
            cursor.insertText(text.replace("\n", " ↵ "), theme.text_format("text"))
        self.page.verticalScrollBar().setValue(scrolled)

    def table(self) -> Table:
        yield "model", "text", "bits", "measured_on"
        for who, model, text in self.samples.latest or ():
            score, part = self._score(model)
            yield who.name, text, score.bits, part

    def _score(self, model: Model) -> tuple[Score, str]:
        """On the test once that is known, and until then on the validation text."""
        if test := dict(zip(self.scoring.models, self.scoring.tests, strict=True)).get(model):
            return Score(test.figures["test_loss"], test.figures["accuracy"]), self.scoring.part
        return Score.of(model), part_name(False)

    def _write_again(self) -> None:
        self._seed += 1
        self._catch_up()


def _sample(model: Model, start: str, temperature: float, seed: int) -> str:
    return sample(model, start, SAMPLE_LENGTH[model.reader.unit], temperature, seed)
