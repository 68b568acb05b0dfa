"""The search for a unit that a state asks for."""

from dataclasses import dataclass

import numpy as np

from lstmsim.cells.declaration import Quantity
from lstmsim.inspection import properties, unit_search
from lstmsim.inspection.properties import Property
from lstmsim.inspection.unit_search import UnitSearch
from lstmsim.model.trace import Trace
from lstmsim.session.focus import Run
from lstmsim.session.simulation import Simulation
from lstmsim.state import Predict
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import phrase, tr

ABSENT: dict[Property, str] = {
    "quotes": phrase("This text has nothing to compare: it needs words in quotes, and outside."),
    "brackets": phrase("This text has nothing to compare: it needs words in brackets."),
    "pattern": phrase("Type a regular expression that matches a part of the text."),
    "span": phrase("Drag over a part of the text, or select it with Ctrl+Shift+← and →."),
}


@dataclass(frozen=True, eq=False)
class FoundUnits:
    follows: Property
    searches: tuple[UnitSearch, ...] = ()
    """One for each run, or none where there is a problem."""
    problem: str = ""
    too_short: bool = False


def shown_quantity(run: Run, settings: Predict) -> Quantity:
    """The chosen gate or state, or the memory of a cell that has no such thing."""
    cell = run.trace.layers[run.layer].cell
    chosen = (each for each in cell.quantities if each.name == settings.quantity)
    return next(chosen, cell.quantity(cell.memory))


def find_units(simulation: Simulation, settings: Predict) -> FoundUnits:
    """Units are ranked without the what-if changes, so one that is held keeps its place."""
    name = settings.follows or unit_search.usual_property(simulation.trace.tokens)
    try:
        followed = _property(simulation.trace, name, settings)
    except InputError as error:
        return FoundUnits(name, problem=str(error))
    if np.ptp(followed) == 0:
        problem = ABSENT.get(name, phrase("The text is too short to tell."))
        return FoundUnits(name, problem=tr(problem))
    searches = tuple(
        unit_search.search_units(
            followed,
            (run.original or run.trace).layers[run.layer][shown_quantity(run, settings).name],
        )
        for run in simulation.runs
    )
    return FoundUnits(name, searches, "", unit_search.is_too_short(followed, name))


def _property(trace: Trace, name: Property, settings: Predict) -> Array:
    if name == "pattern":
        separator = trace.model.reader.separator
        return properties.matching(trace.tokens, separator, settings.pattern)
    if name == "span":
        steps, (first, last) = np.arange(1, len(trace) + 1), settings.span or (0, 0)
        return np.asarray((first <= steps) & (steps <= last), float)
    return properties.OF_TOKENS[name](trace.tokens)
