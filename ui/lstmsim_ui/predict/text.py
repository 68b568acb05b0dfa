"""The text as a paragraph, tinted by what the model does at each token."""

import math

import numpy as np

from lstmsim.inspection.properties import TITLES
from lstmsim.model.padding import folds
from lstmsim.model.surprise import has_surprise
from lstmsim.session.card_data import mention
from lstmsim.session.meanings import meaning_of
from lstmsim.session.unit_finder import FoundUnits, shown_quantity
from lstmsim.session.written import written_steps
from lstmsim.state import TintBy
from lstmsim.support.arrays import Array
from lstmsim.support.language import number, phrase, significant, tr
from lstmsim.what_if.weights import NAMES
from lstmsim_ui.core.layer_choice import LayerChoice
from lstmsim_ui.core.panel import Table
from lstmsim_ui.core.player import Player
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.predict.bands import TintBand
from lstmsim_ui.predict.base import PredictPanel
from lstmsim_ui.predict.paragraph import Paragraph
from lstmsim_ui.widgets.choices import Choice, Pills
from lstmsim_ui.widgets.labels import Instruction, LiveLabel, as_tip
from lstmsim_ui.widgets.layout import add

TINTS: dict[TintBy, str] = {
    "unit": phrase("Unit"),
    "surprise": phrase("Surprisal"),
    "influence": phrase("Influence"),
}
MOST_BITS = 8


class TextPanel(PredictPanel):
    name = "text"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("The text"))
        self.layer = LayerChoice(workspace)
        self.quantity = Choice[str](
            tr("Gate or state"), {}, lambda name: self.change(quantity=name), "small"
        )
        self.tints = Pills[TintBy]({}, lambda tint: self.change(tint=tint))
        add(self.controls, self.layer, self.quantity, self.tints)
        self.paragraph = Paragraph()
        self.paragraph.picked.connect(workspace.service(Player).go_to)
        self.paragraph.selected.connect(self._select)
        self.folds = LiveLabel()
        add(self.body, self.paragraph, self.folds, grow=self.paragraph)

    @property
    def offered(self) -> list[TintBy]:
        trace = self.workspace.simulation.trace
        can = {"surprise": has_surprise(trace), "influence": bool(trace.run.network.head)}
        return [tint for tint in TINTS if can.get(tint, True)]

    @property
    def tint(self) -> TintBy:
        return self.settings.tint if self.settings.tint in self.offered else "unit"

    def depends_on(self) -> object:
        workspace, tint = self.workspace, self.tint
        sources = [self._source(which) for which in range(len(self.runs))]
        found = self.measures.found_units() if tint == "unit" else None
        marks = workspace.state.written
        return workspace.simulation, tint, self.settings.quantity, sources, found, marks

    def _source(self, which: int) -> object:
        if self.tint == "surprise":
            return self.measures.surprise(which) or self.measures.surprises[which].status
        if self.tint == "influence":
            return self.measures.influence(which) or self.measures.influences[which].status
        return self.workspace.focus(which).unit

    def redraw(self) -> None:
        simulation, run, tint = self.workspace.simulation, self.runs[0], self.tint
        trace, cell = run.trace, self.workspace.focus().cell
        self.tints.set_options({each: tr(TINTS[each]) for each in self.offered})
        self.tints.show_key(tint)
        self.tints.setVisible(len(self.offered) > 1)
        self.layer.show_run(run, tint == "unit")
        self.quantity.set_options({each.name: tr(NAMES[each.name]) for each in cell.quantities})
        self.quantity.show_key(shown_quantity(run, self.settings).name)
        self.quantity.setVisible(tint == "unit" and len(cell.quantities) > 1)
        hidden = folds(trace)
        self.folds.setText(" · ".join(fold.brief for fold in hidden))
        self.folds.setToolTip(as_tip("\n".join(fold.explanation for fold in hidden)))
        self.folds.setVisible(bool(self.folds.text()))
        found = self.measures.found_units() if tint == "unit" else None
        self.paragraph.show_text(
            trace.sequence,
            trace.model.reader.unit != "characters",
            [self._band(which, found) for which in range(len(self.runs))],
            written_steps(trace, simulation.text, self.workspace.state.written),
            self._matched(found),
        )

    def _matched(self, found: FoundUnits | None) -> Array:
        """The tokens that the user's own pattern or selection takes in."""
        if found and found.searches and found.follows in ("pattern", "span"):
            return found.searches[0].followed > 0
        return np.zeros(len(self.runs[0].trace), bool)

    def follow(self) -> None:
        focus, trace = self.workspace.focus(), self.runs[0].trace
        known = range(len(trace))
        if self.tint == "influence":
            known = range(self.measures.explained_step() + 1)
        elif not self.workspace.state.reveal:
            known = range(focus.step + 1)
            if self.tint == "unit":
                known = focus.known_steps(shown_quantity(focus.run, self.settings).name)
        self.paragraph.show_cursor(focus.step, known)
        notes = {
            tr("underlined: generated by the model"): self.paragraph.written.any(),
            tr("dashed: unknown to it"): trace.sequence.unknown,
        }
        hint = " · ".join(note for note, applies in notes.items() if applies)
        advice = tr("click anywhere to move the cursor")
        if self.tint != "influence" and len(trace) - len(known) > 1:
            advice = tr("press R to tint the whole text")
        self.set_heading(self.title.text(), hint or Instruction(advice))

    def _band(self, which: int, found: FoundUnits | None) -> TintBand:
        if self.tint == "surprise":
            return self._surprise_band(which)
        if self.tint == "influence":
            return self._influence_band(which)
        return self._unit_band(which, found)

    def _unit_band(self, which: int, found: FoundUnits | None) -> TintBand:
        focus = self.workspace.focus(which)
        quantity = shown_quantity(focus.run, self.settings)
        note = tr(
            "{quantity} of unit {unit}", quantity=tr(NAMES[quantity.name]), unit=focus.unit + 1
        )
        if quantity.name in focus.layer.held(len(focus.run.trace) - 1, focus.unit):
            note = tr("{what}, clamped by What if", what=note)
        elif found and found.searches and found.searches[which].ranking[0] == focus.unit:
            name = tr(TITLES[found.follows]).lower()
            note = tr("{what}, its best match for “{property}”", what=note, property=name)
        values = focus.layer[quantity.name][:, focus.unit]
        low, high = quantity.bounds or (
            -_usual_size(-values[values < 0]),
            _usual_size(values[values > 0]),
        )
        lowest = "≤" * int(values.min() < low) + number(low, 0)
        highest = "≥" * int(values.max() > high) + number(high, 0)
        if quantity.name == focus.cell.memory and (meaning := meaning_of(focus)):
            lowest, highest = f"{meaning.of(-1)} {lowest}", f"{highest} {meaning.of(1)}"
        role = "positive" if low < 0 else quantity.name
        return TintBand(*self.model_name(which), note, values, (low, high), role, (lowest, highest))

    def _surprise_band(self, which: int) -> TintBand:
        if not has_surprise(self.runs[which].trace):
            return TintBand(*self.model_name(which), tr("It does not predict the next token."))
        if not (found := self.measures.surprise(which)):
            return TintBand(*self.model_name(which), self.measures.surprises[which].status)
        note = tr("surprisal: the stronger the colour, the less it expected that token")
        ends = "0", tr("{count} bits or more", count=MOST_BITS)
        return TintBand(*self.model_name(which), note, found.bits, (0, MOST_BITS), "negative", ends)

    def _influence_band(self, which: int) -> TintBand:
        """Two models share one scale, so that the one that ignores a token looks pale."""
        measured = [self.measures.influence(each) for each in range(len(self.runs))]
        if (found := measured[which]) is None or found.influence.ndim > 1:
            has_output = self.runs[which].trace.run.network.head is not None
            note = self.measures.influences[which].status if has_output else tr("No output layer")
            return TintBand(*self.model_name(which), note)
        peak = max(each.scale for each in measured if each)
        values = np.full(len(self.runs[0].trace), np.nan)
        values[: len(found.tokens)] = found.influence
        note = tr("influence (occlusion) on {target}: blue raises it", target=mention(found.target))
        ends = significant(-peak, 2), significant(peak, 2)
        return TintBand(*self.model_name(which), note, values, (-peak, peak), "positive", ends)

    def _select(self, first: int, last: int) -> None:
        self.measures.look_for(follows="span", span=(first + 1, last + 1))

    def table(self) -> Table:
        bands = {
            f"{b.name}: {b.note}": b.values for b in self.paragraph.bands if b.values is not None
        }
        yield ["step", "token", "written by the model", *bands]
        for step, token in enumerate(self.runs[0].trace.tokens):
            values = (float(each[step]) for each in bands.values())
            yield [step + 1, token, int(self.paragraph.written[step]), *values]


def _usual_size(sizes: Array) -> int:
    """A whole number that holds three quarters of them, so a few peaks wash out no others."""
    return math.ceil(np.quantile(sizes, 0.75)) if sizes.size else 1
