"""Running a state's models on its texts."""

from dataclasses import dataclass, replace

from lstmsim.model.answers import in_the_window
from lstmsim.model.trace import Trace
from lstmsim.session.editing import shared_start
from lstmsim.session.focus import Focus, Run
from lstmsim.session.library import Library
from lstmsim.session.meanings import MEANINGS
from lstmsim.state import State
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim.what_if.deciding_unit import deciding_unit
from lstmsim.what_if.interventions import run_changed


@dataclass(frozen=True, eq=False)
class Simulation:
    runs: tuple[Run, ...]
    """The chosen model's, then those of the compared models that can read the text."""
    contrast_text: str
    text: str
    problem: str = ""
    """Why a compared model or the contrast is missing."""

    @property
    def trace(self) -> Trace:
        return self.runs[0].trace

    def loss_step(self, state: State) -> int:
        return self._step(state.loss_step)

    def _step(self, chosen: int) -> int:
        return min(chosen, len(self.trace)) - 1 if chosen else self.trace.asked_step

    def focus(self, state: State, which: int = 0) -> Focus:
        """Where the cursor stands in run `which`. Whatever the state says is brought in range."""
        run = self.runs[which]
        cell = run.trace.layers[run.layer].cell
        chosen = state.compare_unit if which else state.unit
        unit = chosen - 1 if 0 < chosen <= cell.units else run.deciding_unit
        stage = min(state.stage, len(cell.stages)) - 1 if state.stage else None
        main = self.runs[0]
        # By default the cursor stands where the followed layer has read the most.
        step = state.step or int(main.trace.layers[main.layer].cell.reverse)
        return Focus(run, self._step(step), stage, unit)


def inputs_of(state: State) -> tuple[object, ...]:
    """The parts of a state that `simulate` reads."""
    return state.model, state.compare, state.text, state.contrast, state.changes, state.layer


def simulate(state: State, library: Library, earlier: Simulation | None = None) -> Simulation:
    """Each model reuses its run in an `earlier` simulation, up to where the texts differ."""
    task = library[state.model].task
    contrast_text = task.contrast(state.text) if state.contrast is None else state.contrast
    is_like_old_contrast = earlier is not None and (
        shared_start(earlier.contrast_text, contrast_text)
        >= shared_start(state.text, contrast_text)
    )
    problems = []

    def run(name: str, chosen: bool) -> Run:
        model = in_the_window(library[name])
        old = next((run for run in earlier.runs if run.name == name), None) if earlier else None
        trace = model.run(state.text, earlier=(old.original or old.trace) if old else None)
        old_contrast = old.contrast if old else None
        contrast, network, changes = None, model.network, state.changes if chosen else ()
        try:
            if contrast_text.strip():
                nearest = old_contrast if old_contrast and is_like_old_contrast else trace
                contrast = run_changed(model, model.read(contrast_text), changes, earlier=nearest)
        except InputError as error:
            problems.append(tr("The other text: {problem}", problem=error))
        picked = chosen and 0 < state.layer <= len(network.layers)
        layer = state.layer - 1 if picked else network.top_layer
        unit = MEANINGS[name].unit if name in MEANINGS else deciding_unit(model, layer)
        found = Run(name, trace, layer, contrast, None, unit)
        if not changes:
            return found
        changed = run_changed(model, trace.sequence, changes, contrast, old.trace if old else None)
        return replace(found, trace=changed, original=trace)

    runs = [run(state.model, chosen=True)]
    for name in state.compare:
        try:
            other = run(name, chosen=False)
            if len(other.trace) != len(runs[0].trace):
                raise InputError(tr("It cuts the text into other tokens than the chosen model."))
            runs.append(other)
        except InputError as error:
            label = library.labels.get(name, name)
            problems.append(tr("Compared model {name}: {problem}", name=label, problem=error))
    return Simulation(tuple(runs), contrast_text, state.text, problems[0] if problems else "")
