"""The study that a state of the app shows."""

from collections.abc import Callable

from lstmsim.formats.catalogue import load, siblings
from lstmsim.lab.comparison import Comparison, compare
from lstmsim.lab.study import Study
from lstmsim.model.trace import Trace
from lstmsim.session.library import Library
from lstmsim.session.simulation import Simulation, simulate
from lstmsim.state import State


def study_of(state: State, library: Library | None = None) -> Study:
    library = library or Library()
    return Study(comparison_of(state, simulate(state, library), library.label), state.lab)


def comparison_of(
    state: State,
    simulation: Simulation,
    label: Callable[[str], str],
    earlier: Comparison | None = None,
) -> Comparison:
    """A built-in model that is compared with nothing is shown with its siblings."""
    main = simulation.runs[0]
    traces: dict[str, Trace] = {}
    for run in simulation.runs:
        traces.setdefault(run.name, run.trace)
    if len(traces) == 1 and not state.lab.alone:
        known = {each.model: each.gradients.trace for each in (earlier.entries if earlier else ())}
        for name in siblings(main.name):
            traces[name] = load(name).run(main.trace.sequence, earlier=known.get(load(name)))
    step = simulation.loss_step(state)
    return compare(traces, state.lab, step, main.layer, main.original, label)


def comparison_inputs(state: State, simulation: Simulation) -> tuple[object, ...]:
    """All that `comparison_of` reads, but for the labels."""
    lab = state.lab
    return simulation, simulation.loss_step(state), lab.stretch, lab.stretch_after, lab.alone
