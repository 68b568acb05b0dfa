"""The study that the Gradients view shows for a state, without a window."""

from lstmsim.lab.from_state import comparison_of
from lstmsim.lab.study import Study
from lstmsim.session.library import Library
from lstmsim.session.simulation import simulate


def study_of(state, library=None):
    library = library or Library()
    return Study(comparison_of(state, simulate(state, library), library.label), state.lab)
