"""What facts are read from: the screen's run, its gradients and its race. Indices count from 0."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, TypeVar

from lstmsim.cells import CELLS
from lstmsim.design import Design
from lstmsim.inspection.unit_search import UnitSearch
from lstmsim.lab.curves import Curve
from lstmsim.lab.study import Study, exact
from lstmsim.lab.terms import Terms
from lstmsim.lessons.values import Missing
from lstmsim.model import generation
from lstmsim.model.backward_pass import BackwardPass
from lstmsim.session.focus import Focus
from lstmsim.session.simulation import Simulation
from lstmsim.session.unit_finder import FoundUnits, find_units
from lstmsim.state import State
from lstmsim.support.arrays import Array
from lstmsim.support.language import tr
from lstmsim.tasks import reverse
from lstmsim.training.race import History, Lane
from lstmsim.worked.scan import can_scan, scan_rounds

Item = TypeVar("Item")
Version = Literal["trace", "contrast", "original"]


@dataclass(frozen=True, eq=False)
class SceneResults:
    """All that is on screen."""

    state: State
    simulation: Simulation
    gradients: Study | None = None
    race: History | None = None
    """Once it is over."""

    def unit_at_step(self, which: int, version: Version, at: str) -> "UnitAtStep":
        run, asked = _nth(self.simulation.runs, which), self.simulation.trace.asked_step
        trace = {"trace": run.trace, "contrast": run.contrast, "original": run.original}[version]
        focus, cue = self.simulation.focus(self.state, which), self.simulation.trace.cue()
        named = {"": focus.step, "subject": cue, "question": asked}
        step = named[at] if at in named else int(at) - 1
        asks = run.trace.model.about.asks
        if at == "question" and asks and asked == len(run.trace) - 1:
            raise Missing(tr("This scene needs a sentence with {words}.", words=" / ".join(asks)))
        if version == "contrast" and trace is None:
            raise _no_contrast()
        if trace is None or step >= len(trace):
            raise Missing
        other = run.trace if version == "contrast" else run.contrast
        return UnitAtStep(
            replace(focus, run=replace(run, trace=trace, contrast=other), step=step), cue
        )

    def search(self, which: int) -> UnitSearch:
        found = self._found_units
        if found.problem:
            raise Missing(found.problem)
        return _nth(found.searches, which)

    @cached_property
    def _found_units(self) -> FoundUnits:
        return find_units(self.simulation, self.state.predict)

    def draw_chances(self) -> Array:
        """Of each token after the cursor, at the state's temperature."""
        trace, step = self.simulation.trace, self.simulation.focus(self.state).step
        if not (trace.model.predicts_tokens and trace.answers_at(step)):
            raise Missing
        return generation.chances(trace, step, self.state.predict.temperature)

    @property
    def study(self) -> Study:
        return _present(self.gradients)

    @property
    def finished_race(self) -> History:
        return _present(self.race)


@dataclass(frozen=True, eq=False)
class UnitAtStep:
    """One unit of one run at one step."""

    focus: Focus
    cue: int

    def token(self, step: int) -> str:
        return _nth(self.focus.run.trace.tokens, step)

    @property
    def answer(self) -> str:
        return _nth(self.focus.run.trace.sequence.read_as, self.focus.step + 1)

    @cached_property
    def probabilities(self) -> dict[str, float]:
        found = self.focus.run.trace.prediction(self.focus.step)
        return _present(found if isinstance(found, dict) else None)

    @property
    def guess(self) -> str:
        """The likeliest of the answers that the model's task asks for, or else of all."""
        asks = [
            each for each in self.focus.run.trace.model.about.asks if each in self.probabilities
        ]
        return max(asks, key=self.probabilities.__getitem__) if asks else self.favourite

    @property
    def favourite(self) -> str:
        return max(self.probabilities, key=self.probabilities.__getitem__)

    @cached_property
    def losses(self) -> dict[int, float]:
        """Of each step whose right answer is known."""
        backward = BackwardPass(self.focus.run.trace)
        backward.check_targets()
        return backward.losses

    @property
    def mean_loss(self) -> float:
        return sum(self.losses.values()) / len(self.losses)

    @property
    def bits(self) -> float:
        if not self.focus.run.trace.model.predicts_tokens:
            raise Missing
        return self.mean_loss / math.log(2)

    @property
    def words(self) -> list[str]:
        trace = self.focus.run.trace
        separator = trace.model.reader.separator
        return re.findall(r"\w+", separator.join(trace.tokens).lower())

    @property
    def labels(self) -> Sequence[str]:
        return _present(self.focus.run.trace.model.labels)

    @property
    def weights(self) -> int:
        cell = self.focus.cell
        return sum(getattr(cell, name).size for name in cell.tensors)

    @property
    def differences(self) -> Array:
        """How far each unit's memory is from its memory in the other sequence."""
        focus, memory = self.focus, self.focus.cell.memory
        if focus.run.contrast is None:
            raise _no_contrast()
        other = focus.run.contrast.layers[focus.run.layer][memory]
        if focus.step >= len(other):
            raise Missing
        apart: Array = abs(focus.layer[memory][focus.step] - other[focus.step])
        return apart

    @property
    def gate_product(self) -> float:
        """Of the gates that the unit's memory has passed since the cue."""
        focus = self.focus
        if focus.step < self.cue or focus.cell.reverse:
            raise Missing
        gates = focus.layer[_present(focus.cell.memory_gate or None)]
        return float(gates[self.cue + 1 : focus.step + 1, focus.unit].prod())

    @property
    def attention(self) -> Array:
        weights: Array = _present(self.focus.run.trace.attention)[self.focus.step]
        return weights

    @property
    def digits(self) -> int:
        """How many a model that reverses digits has been given."""
        trace = self.focus.run.trace
        return _present(trace.model.task.bottleneck(trace.sequence) or None)

    @property
    def length_accuracy(self) -> float:
        if self.digits not in reverse.LENGTHS_TRIED:
            raise Missing
        return reverse.accuracy_at(self.focus.run.trace.model, self.digits)

    @property
    def scan(self) -> list[Array]:
        if not can_scan(self.focus.layer):
            raise Missing
        return scan_rounds(self.focus.layer)

    @property
    def scan_difference(self) -> float:
        """log10 of the largest, from the loop's states."""
        largest = abs(self.scan[-1] - self.focus.layer["hidden_state"]).max()
        return math.log10(largest) if largest else -math.inf


@dataclass(frozen=True, eq=False)
class Gradient:
    """One model's curve in the Gradients view."""

    study: Study
    index: int
    untrained: bool

    @property
    def curve(self) -> Curve:
        return _nth(exact(self._curves), self.index)

    @property
    def cell(self) -> str:
        return CELLS[self.curve.cell].title

    @property
    def answer_chance(self) -> float | None:
        """At the loss step, after any fillers."""
        entries = () if self.untrained else self.study.comparison.entries
        return _nth(entries, self.index).gradients.probability

    @property
    def direct(self) -> Curve:
        following = _nth(self._curves, self._curves.index(self.curve) + 1)
        return _present(following if following.kind == "direct" else None)

    @property
    def cue(self) -> int:
        return self.study.untrained_cue if self.untrained else self.study.cue

    def left(self, curve: Curve) -> float | None:
        """log10 of the share of the loss step's gradient that reaches the cue."""
        return curve.relative().at(self.cue)

    @property
    def terms(self) -> Terms:
        shown = self.study.explains_untrained == self.untrained
        return _nth(self.study.terms if shown else (), self.index)

    @property
    def design(self) -> Design:
        return _nth(self.study.designs if self.untrained else (), self.index)

    @property
    def _curves(self) -> list[Curve]:
        return self.study.untrained if self.untrained else self.study.chosen


@dataclass(frozen=True, eq=False)
class Racer:
    history: History
    index: int

    @property
    def lane(self) -> Lane:
        return _nth(self.history.lanes, self.index)

    @property
    def design(self) -> Design:
        return _nth(self.history.settings.racers, self.index)

    @property
    def cell(self) -> str:
        return CELLS[self.design.cell].title


def _no_contrast() -> Missing:
    return Missing(tr("This scene needs a second sentence. Press P, then edit the text."))


def _nth(items: Sequence[Item], index: int) -> Item:
    if index >= len(items):
        raise Missing
    return items[index]


def _present(item: Item | None) -> Item:
    if item is None:
        raise Missing
    return item
