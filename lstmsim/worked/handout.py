"""What a handout is made of. The window sets these on pages."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lstmsim.inspection.outline import layer_titles
from lstmsim.model.trace import Trace
from lstmsim.support.arrays import Array
from lstmsim.support.language import tr
from lstmsim.what_if.weights import START
from lstmsim.worked.lines import Line
from lstmsim.worked.sheet import Section, sections


class Title(NamedTuple):
    text: str
    level: int
    """1 for a part, 2 for a step, 3 for a stage."""


class Remark(NamedTuple):
    text: str


class Rule(NamedTuple):
    latex: str


class Matrices(NamedTuple):
    label: str
    named: Sequence[tuple[str, Array]]
    """Each one's LaTeX symbol, and its (rows, columns)."""
    given: bool = True
    """Otherwise an exercise asks for them."""


class Working(NamedTuple):
    """Lines that lead to one number. An exercise leaves them blank."""

    label: str
    lines: Sequence[Line]


Item = Title | Remark | Rule | Matrices | Working


def unit_label(unit: int, units: int) -> str:
    return tr("unit {unit}", unit=unit + 1) if units > 1 else ""


def in_layer(title: str, trace: Trace, layer: int) -> str:
    titles = layer_titles(trace)
    return f"{titles[layer]} · {title}" if len(titles) > 1 else title


def all_sections(trace: Trace) -> Iterator[tuple[str, Section]]:
    """Every layer's, with their titles. The output layer's comes once."""
    model = trace.model
    last = len(model.network.layers) - 1
    for layer, cell in enumerate(model.network.layers):
        for section in sections(model, layer):
            if section.tables[0].block in (*cell.blocks, *cell.states):
                yield in_layer(section.title, trace, layer), section
            elif layer == last:
                yield section.title, section


def weight_items(trace: Trace, given: bool) -> Iterator[Item]:
    for title, section in all_sections(trace):
        if given or section.tables[0].source != START:
            yield Matrices(title, [(each.symbol, each.values) for each in section.tables], given)
