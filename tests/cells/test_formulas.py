"""The arithmetic on screen, worked out from the text that is shown."""

import itertools
import math

import numpy as np
import pytest

from lstmsim.model.trace import LayerTrace
from lstmsim.nn.activations import ACTIVATIONS
from references import KINDS, random_network

FUNCTIONS = {
    "σ": lambda z: 1 / (1 + math.exp(-z)),
    "tanh": math.tanh,
    "ReLU": lambda z: max(z, 0),
    "id": lambda z: z,
}
HARD_STEEPNESS = {"hard_sigmoid": 1 / 5, "hard_sigmoid_6": 1 / 6}
ACTIVATED = [(name, "sigmoid") for name in ACTIVATIONS if name not in HARD_STEEPNESS]
ACTIVATED += [("tanh", name) for name in HARD_STEEPNESS]


@pytest.mark.parametrize(("activation", "gate"), ACTIVATED)
@pytest.mark.parametrize(("cell", "options"), KINDS)
def test_each_formula_with_its_numbers_gives_its_result(cell, options, activation, gate):
    network = random_network(cell, 2, True, activation=activation, gate_activation=gate, **options)
    functions = FUNCTIONS | {"hard": lambda z: min(1, max(0, z * HARD_STEEPNESS[gate] + 0.5))}
    for run in network.run(2 * np.random.default_rng(0).standard_normal((3, 3, 1))).layers:
        layer = LayerTrace(run)
        formulas = [formula for stage in layer.cell.stages for formula in stage.formulas]
        assert [f.result for f in formulas] == [q.name for q in layer.cell.quantities]
        for step, unit in (0, 0), (1, 3), (2, 1):
            reading = layer.reading(step, unit)
            for formula in formulas:
                text = (
                    formula.numbers.format(**reading)
                    .replace("×", "*")
                    .replace("−", "-")
                    .replace("hard σ", "hard")
                )
                shown = layer[formula.result][step, unit]
                assert eval(text, functions) == pytest.approx(shown, abs=1e-12), text
            assert all(stage.sentence(reading).endswith(".") for stage in layer.cell.stages)


@pytest.mark.parametrize(("cell", "options"), KINDS)
def test_the_declared_terms_add_up_to_each_preactivation(cell, options):
    network = random_network(cell, **options)
    (run,) = network.run(np.random.default_rng(0).standard_normal((3, 3, 1))).layers
    layer = LayerTrace(run)
    for block, unit in itertools.product(layer.cell.blocks, range(4)):
        terms = [term for term in layer.cell.terms if block in term.blocks]
        total = sum(layer.contribution(term, block, 2, unit) for term in terms)
        assert total == pytest.approx(layer.reading(2, unit)[f"{block}_preactivation"], abs=1e-12)
