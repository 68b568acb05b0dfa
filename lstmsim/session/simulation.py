"""Everything that follows from a state's models and texts, and the cursor's place in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from lstmsim.cells import Layer
from lstmsim.cells.declaration import Reading, Stage
from lstmsim.model.model import Model
from lstmsim.model.readers import Numbers, TokenIds
from lstmsim.model.trace import LayerTrace, Trace
from lstmsim.session.library import Library
from lstmsim.state import State
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim.what_if.deciding_unit import deciding_unit
from lstmsim.what_if.interventions import edited, run_changed


@dataclass(frozen=True, eq=False)
class Run:
    """One model's reading of the text."""

    name: str
    trace: Trace
    layer: int
    """The followed layer, from 0."""
    contrast: Trace | None = None
    original: Trace | None = None
    """The run without the what-if changes, if there are any."""
    deciding_unit: int = 0

    @cached_property
    def differs_at(self) -> int | None:
        """The first step at which the contrast differs."""
        if self.contrast is None:
            return None
        return first_difference(self.trace.sequence.read_as, self.contrast.sequence.read_as)


@dataclass(frozen=True, eq=False)
class Simulation:
    runs: tuple[Run, ...]
    """The chosen model's, then those of the compared models that can read the text."""
    contrast_text: str
    problem: str = ""
    """Why a compared model or the contrast is missing."""

    @property
    def trace(self) -> Trace:
        return self.runs[0].trace

    def loss_step(self, state: State) -> int:
        return self._step(state.loss_step)

    def _step(self, chosen: int) -> int:
        return min(chosen, len(self.trace)) - 1 if chosen else self.trace.asked_step

    def focus(self, state: State, which: int = 0) -> "Focus":
        """Where the cursor stands in run `which`. Whatever the state says is brought in range."""
        run = self.runs[which]
        cell = run.trace.layers[run.layer].cell
        chosen = state.compare_unit if which else state.unit
        unit = chosen - 1 if 0 < chosen <= cell.units else run.deciding_unit
        stage = min(state.stage, len(cell.stages)) - 1 if state.stage else None
        main = self.runs[0]
        # Left to itself, the cursor stands where the followed layer has read the most.
        step = state.step or int(main.trace.layers[main.layer].cell.reverse)
        return Focus(run, self._step(step), stage, unit)


@dataclass(frozen=True)
class Focus:
    """One unit of one run, at one stage of one step. All count from 0."""

    run: Run
    step: int
    stage: int | None
    """None where the step is shown whole."""
    unit: int

    @property
    def layer(self) -> LayerTrace:
        return self.run.trace.layers[self.run.layer]

    @property
    def cell(self) -> Layer:
        return self.layer.cell

    @property
    def token(self) -> str:
        return self.run.trace.tokens[self.step]

    @property
    def complete(self) -> bool:
        return self.stage in (None, len(self.cell.stages) - 1)

    @cached_property
    def reading(self) -> Reading:
        return self.layer.reading(self.step, self.unit)

    @property
    def explained_stage(self) -> Stage:
        """The current stage. A whole step is told by the stage that updates the memory."""
        index = self.stage_of(self.cell.memory) if self.stage is None else self.stage
        return self.cell.stages[index]

    def stage_of(self, quantity: str) -> int:
        results = ({formula.result for formula in stage.formulas} for stage in self.cell.stages)
        return next(index for index, names in enumerate(results) if quantity in names)

    def has(self, quantity: str) -> bool:
        """Whether this step has come far enough to compute a quantity."""
        return self.stage is None or self.stage_of(quantity) <= self.stage

    def known_steps(self, quantity: str) -> range:
        """The steps at which a quantity has been computed so far."""
        now = int(self.has(quantity))
        if self.cell.reverse:
            return range(self.step + 1 - now, len(self.run.trace))
        return range(self.step + now)


def inputs_of(state: State) -> tuple[object, ...]:
    """The parts of a state that `simulate` reads."""
    return state.model, state.compare, state.text, state.contrast, state.changes, state.layer


def simulate(state: State, library: Library) -> Simulation:
    task = library[state.model].task
    contrast_text = task.contrast(state.text) if state.contrast is None else state.contrast
    problems = []

    def run(name: str, chosen: bool) -> Run:
        model = library[name]
        trace, contrast, network = model.run(state.text), None, model.network
        try:
            contrast = model.run(contrast_text) if contrast_text.strip() else None
        except InputError as error:
            problems.append(tr("Contrast: {problem}", problem=error))
        picked = chosen and 0 < state.layer <= len(network.layers)
        layer = state.layer - 1 if picked else network.top_layer
        found = Run(name, trace, layer, contrast, None, deciding_unit(model, layer))
        if chosen and state.changes:
            changed = run_changed(model, trace.sequence, state.changes, contrast)
            if contrast and (network_now := edited(model, state.changes)) is not model:
                contrast = network_now.run(contrast.sequence)
            return replace(found, trace=changed, original=trace, contrast=contrast)
        return found

    runs = [run(state.model, chosen=True)]
    for name in state.compare:
        try:
            other = run(name, chosen=False)
            if len(other.trace) != len(runs[0].trace):
                raise InputError(tr("It cuts the text into other tokens than the chosen model."))
            runs.append(other)
        except InputError as error:
            problems.append(tr("Compared model {name}: {problem}", name=name, problem=error))
    return Simulation(tuple(runs), contrast_text, problems[0] if problems else "")


def keeps_text(old: Model, new: Model, text: str) -> bool:
    """Whether text written for one model is worth keeping for another."""
    if isinstance(old.reader, Numbers | TokenIds) != isinstance(new.reader, Numbers | TokenIds):
        return False
    if old.about.task != new.about.task and any(text == each.text for each in old.examples):
        return any(text == each.text for each in new.examples)
    try:
        new.read(text)
    except InputError:
        return False
    return True


def first_difference(one: Sequence[str], other: Sequence[str]) -> int | None:
    return next((i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), None)


def step_after_edit(before: Sequence[str], after: Sequence[str], step: int) -> int:
    """Where the cursor goes when the text changes: it keeps its token, or moves up to the edit."""
    shortest = min(len(before), len(after))
    start = first_difference(before, after)
    if start is None and len(before) == len(after):
        return step
    start = shortest if start is None else start
    tail = first_difference(before[start:][::-1], after[start:][::-1])
    tail = shortest - start if tail is None else tail
    if step >= len(before) - tail:
        return step + len(after) - len(before)
    return min(max(step, len(after) - tail - 1), len(after) - 1)


def layer_titles(trace: Trace) -> list[str]:
    """A name for each of the trace's layers."""
    network = trace.run.network
    return [
        (
            tr("Layer {depth}, backward", depth=depth)
            if layer.reverse
            else tr("Layer {depth}, forward", depth=depth)
            if network.reads_ahead
            else tr("Layer {depth}", depth=depth)
        )
        for depth, level in enumerate(network.levels, 1)
        for layer in level
    ]
