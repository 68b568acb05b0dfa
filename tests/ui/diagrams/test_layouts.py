"""Each diagram as a circuit: following its wires from the boxes must give the engine's numbers."""

import math
from itertools import pairwise

import numpy as np
import pytest

from lstmsim.cells import CELLS
from lstmsim.model.model import Model
from lstmsim.model.readers import Numbers
from lstmsim.session.focus import Focus, Run
from lstmsim.support.language import number
from lstmsim_ui.diagrams.cell import readout_text
from lstmsim_ui.diagrams.layouts import LAYOUTS, LEFT, RIGHT
from lstmsim_ui.diagrams.parts import Box, Operator, Readout, Symbol, Wire
from references import random_network

OPERATIONS = {
    "×": math.prod,
    "+": sum,
    "f": lambda values: math.tanh(*values),
    "1 −": lambda values: 1 - sum(values),
}


def distance(point, wire):
    """Wires run straight across or straight down."""
    segments = (np.sort(ends, axis=0) for ends in pairwise(wire.points))
    return min(math.dist(point, np.clip(point, low, high)) for low, high in segments)


class Circuit:
    def __init__(self, cell):
        trace = Model(random_network(cell), Numbers(3)).run("[1, 2, 3] [0, -1, 2] [2, 1, -1]")
        self.focuses = [Focus(Run("", trace, 0), t, None, u) for t, u in np.ndindex(3, 4)]
        self.focus, self.layer = self.focuses[-1], trace.layers[0]
        self.wires = [wire for wire in self.all(Wire) if wire.carries]

    def all(self, *kinds):
        return [part for part in LAYOUTS[self.layer.cell.name] if isinstance(part, kinds)]

    def node_at(self, point):
        for node in self.all(Box, Operator):
            half = (56, 33) if isinstance(node, Box) else (30, 18)
            if (np.abs(np.subtract(point, node.at)) <= half).all():
                return node
        return None

    def flowing_in(self, wire):
        """The number on a wire, worked out from where the wire begins."""
        start, layer, unit = wire.points[0], self.layer, self.focus.unit
        match node := self.node_at(start):
            case Box():
                return layer[node.quantity][2, unit]
            case Operator(sign="× W"):
                feed = next(w for w in self.all(Wire) if self.node_at(w.points[-1]) is node)
                if feed.points[0][0] == LEFT:
                    return layer.cell.hidden_weights[unit] @ layer["hidden_state"][1]
                return layer.cell.input_weights[unit] @ layer.run.inputs[2, :, 0]
            case Operator():
                feeds = [w for w in self.wires if self.node_at(w.points[-1]) is node]
                return OPERATIONS[node.sign]([self.flowing_in(feed) for feed in feeds])
        if start[0] == LEFT:
            return layer[layer.cell.memory][1, unit]
        for trunk in self.wires:
            if trunk.points[0] != start and distance(start, trunk) == 0:
                return self.flowing_in(trunk)
        return layer.cell.input_bias[unit] + layer.cell.hidden_bias[unit]


@pytest.fixture(params=CELLS)
def circuit(request):
    return Circuit(request.param)


def test_each_wire_carries_what_flows_into_it(circuit):
    for wire in circuit.wires:
        assert circuit.focus.reading[wire.carries] == pytest.approx(circuit.flowing_in(wire)), wire


def test_each_block_has_a_box_and_each_state_leaves_on_the_right(circuit):
    cell = circuit.layer.cell
    assert sorted(box.quantity for box in circuit.all(Box)) == sorted(cell.blocks)
    assert {w.carries for w in circuit.wires if w.points[-1][0] == RIGHT} == set(cell.states)


def test_each_number_stands_beside_the_wire_that_carries_it(circuit):
    for readout in circuit.all(Readout):
        wire = min(circuit.all(Wire), key=lambda wire: distance(readout.at, wire))
        assert readout.field == (wire.carries or "previous_hidden_state")


def test_each_state_is_written_with_its_own_letter(circuit):
    for symbol in (symbol for symbol in circuit.all(Symbol) if symbol.at[0] in (LEFT, RIGHT)):
        wire = min(circuit.all(Wire), key=lambda wire: distance(symbol.at, wire))
        time = "{t-1}" if symbol.at[0] == LEFT else "t"
        assert symbol.latex == f"{wire.role[0]}_{time}"


def test_the_terms_of_a_sum_have_enough_digits_to_give_its_total(circuit):
    terms = [readout for readout in circuit.all(Readout) if readout.adds_to]
    assert len(terms) > 1
    for focus in circuit.focuses:
        shown = [float(readout_text(focus, t).split()[-1].replace("−", "-")) for t in terms]
        total = np.sum(shown)  # since Python 3.12, sum() breaks a tie such as 0.675 differently
        assert number(total) == number(focus.reading[terms[0].adds_to])
