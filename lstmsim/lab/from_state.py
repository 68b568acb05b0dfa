"""The study that a state of the app shows."""

from lstmsim.formats.catalogue import load, siblings
from lstmsim.lab.question import Question, pose
from lstmsim.lab.study import Study
from lstmsim.model.trace import Trace
from lstmsim.session.library import Library
from lstmsim.session.simulation import Simulation, simulate
from lstmsim.state import State


def study_of(state: State, library: Library | None = None) -> Study:
    return Study(question_of(state, simulate(state, library or Library())), state.lab)


def question_of(state: State, simulation: Simulation) -> Question:
    """A built-in model that is compared with nothing is shown with its siblings."""
    main = simulation.runs[0]
    traces: dict[str, Trace] = {}
    for run in simulation.runs:
        traces.setdefault(run.name, run.trace)
    if len(traces) == 1:
        traces |= {name: load(name).run(main.trace.sequence) for name in siblings(main.name)}
    return pose(traces, state.lab, simulation.loss_step(state), main.layer, main.original)


def question_inputs(state: State, simulation: Simulation) -> tuple[object, ...]:
    """All that `question_of` reads."""
    return simulation, simulation.loss_step(state), state.lab.stretch, state.lab.stretch_after
