"""What the model would write next, and the controls that let it."""

import math

import numpy as np

from lstmsim.model import generation
from lstmsim.model.surprise import has_surprise
from lstmsim.session.card_data import LEAST_LISTED, mention, row_title
from lstmsim.session.written import written_steps
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import from_log10, number, percent, tr
from lstmsim_ui.core.panel import Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.predict.base import PredictPanel
from lstmsim_ui.predict.chance_list import MOST_ROWS, ChanceList
from lstmsim_ui.predict.writer import Writer
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.bar_list import BarRow
from lstmsim_ui.widgets.controls import as_toolbar, button
from lstmsim_ui.widgets.labels import LiveLabel, label
from lstmsim_ui.widgets.layout import add, column, row
from lstmsim_ui.widgets.slider import Slider

FEWEST_ROWS = 2
NOTCHES_PER_DEGREE, HOTTEST = 10, 2


class WritePanel(PredictPanel):
    name = "write"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "")
        self._writer = workspace.service(Writer)
        self._typed: Array = np.zeros(0, bool)
        self.bars = ChanceList()
        self.bars.picked.connect(self._writer.choose)
        self.temperature = Slider(tr("Temperature"), HOTTEST * NOTCHES_PER_DEGREE)
        self.temperature.setToolTip(
            tr("0 takes the likeliest token. 1 samples by the model's own probabilities.")
        )
        self.temperature.valueChanged.connect(self._set_temperature)
        self._degrees = label()
        self._degrees.setMinimumWidth(theme.px(28))
        self._draw = button(tr("Sample one") + "  D", self._writer.draw_one, "primary")
        self._keep = button("", self._writer.toggle)
        self._left_out, self.advice, self._surprise_title = LiveLabel(), LiveLabel(), LiveLabel()
        as_toolbar(self.advice)
        self.surprises = LiveLabel("text", 16), LiveLabel("text", 16)
        heat = row(label(tr("Temperature")), self.temperature, self._degrees, grow=self.temperature)
        buttons = row(self._draw, self._keep)
        for index in range(2):
            buttons.setStretch(index, 1)
        writing = self.for_the_mouse(column(buttons, self.advice))
        add(self.body, self.bars, self._left_out, heat, writing, grow=self.bars)
        self.body.addSpacing(theme.px(10))
        self.body.addLayout(column(self._surprise_title, *self.surprises, gap=2))
        self._writer.changed.connect(self._show_buttons)

    def _set_temperature(self, notch: int) -> None:
        self.change(temperature=notch / NOTCHES_PER_DEGREE)

    def depends_on(self) -> object:
        surprises = [self.measures.surprise(which) for which in range(len(self.runs))]
        return self.workspace.simulation, surprises, self.workspace.state.written

    def redraw(self) -> None:
        trace, text = self.runs[0].trace, self.workspace.simulation.text
        title = tr("Next token")
        if trace.model.reader.tokens:
            title = (
                tr("Next character") if trace.model.reader.unit == "characters" else tr("Next word")
            )
        self.set_heading(title, "")
        self._typed = ~written_steps(trace, text, self.workspace.state.written)
        self._surprise_title.setText(tr("Surprisal of your text; lower is better"))
        self._surprise_title.setVisible(has_surprise(trace))
        for which, line in enumerate(self.surprises):
            line.setVisible(which < len(self.runs) and has_surprise(self.runs[which].trace))
            if not line.isHidden():
                line.setText(self._surprise_line(which))

    def _surprise_line(self, which: int) -> str:
        found, (name, _) = self.measures.surprise(which), self.model_name(which)
        if found is None or (bits := found.mean(self._typed & found.known)) is None:
            return f"{name}: –"
        return tr(
            "{model}: {bits} bits, perplexity {perplexity}",
            model=name,
            bits=number(bits),
            perplexity=from_log10(bits * math.log10(2)),
        )

    def follow(self) -> None:
        focus, temperature = self.workspace.focus(), self.settings.temperature
        self.hint.setText(tr("after {token}", token=mention(focus.token)))
        self.temperature.show_notch(round(temperature * NOTCHES_PER_DEGREE))
        self._degrees.setText(f"{temperature:.{1 if temperature == round(temperature, 1) else 2}f}")
        self._show_buttons()
        try:
            self._show_chances()
        except InputError as error:
            self.bars.show_message(str(error))
            self._left_out.setText("")

    def _show_buttons(self) -> None:
        self._keep.setText((tr("Stop") if self._writer.writing else tr("Generate")) + "  K")
        for each in (self._draw, self._keep):
            each.setEnabled(self._writer.can_write())
        after = self._typed[self.workspace.focus().step + 1 :]
        if not after.size:
            self.advice.setText(tr("Or click one to choose it. Ctrl+Z undoes."))
        elif after[0]:
            self.advice.setText(tr("It generates at the cursor. Your text stays."))
        else:
            self.advice.setText(tr("It generates the underlined part again."))

    def _chances(self) -> dict[int, Array]:
        """For each model that has an answer here, by the chosen model's token ids."""
        step, found = self.workspace.focus().step, {}
        if not self.runs[0].trace.answers_at(step):
            raise InputError(tr("This model answers only at the last step."))
        ours = self.runs[0].trace.model.output_names
        for which, run in enumerate(self.runs):
            model = run.trace.model
            if model.predicts_tokens and run.trace.answers_at(step):
                found[which] = generation.chances(run.trace, step, self.settings.temperature)
                if self.settings.temperature == 1:  # the model's own numbers, as Step shows them
                    own = np.asarray(run.trace.outputs(slice(step, step + 1)))[0]
                    found[which] = own * generation.writable(model)
                if model.output_names != ours:
                    theirs = dict(zip(model.output_names, found[which], strict=True))
                    found[which] = np.array([theirs.get(token, 0) for token in ours])
        return found

    def _show_chances(self) -> None:
        trace, step, chances = self.runs[0].trace, self.workspace.focus().step, self._chances()
        names, allowed = trace.model.output_names, generation.writable(trace.model)
        own = trace.outputs(slice(step, step + 1))
        assert own is not None
        rows = [
            BarRow(
                token,
                row_title(names[token]),
                [(each[token], percent(each[token])) for each in chances.values()],
            )
            for token in self._listed(own[0], chances)
        ]
        columns = [self.model_name(which) for which in chances]
        self.bars.show_rows(columns if len(columns) > 1 else [("", columns[0][1])], rows)
        barred = float(own[0, ~allowed].sum())
        note = tr("“unknown” ({share}) is never sampled", share=percent(barred))
        self._left_out.setText(note if barred >= 0.005 else "")

    def _listed(self, own: Array, chances: dict[int, Array]) -> list[int]:
        """The tokens with a real chance: in either model, or before the what-if changes."""
        run, step = self.runs[0], self.workspace.focus().step
        before = generation.chances(run.original or run.trace, step, 1)
        best = np.max([before, *chances.values()], axis=0)
        ranked = np.argsort(-best, kind="stable")[:MOST_ROWS].tolist()
        count = max(int((best >= LEAST_LISTED).sum()), FEWEST_ROWS)
        allowed = generation.writable(run.trace.model)
        return sorted((each for each in ranked[:count] if allowed[each]), key=lambda i: -own[i])

    def table(self) -> Table:
        if self.bars.rows:
            chances = self._chances()
            yield ["token", *(self.model_name(which)[0] for which in chances)]
            for token, name in enumerate(self.runs[0].trace.model.output_names):
                yield [name, *(float(each[token]) for each in chances.values())]
