import math
from dataclasses import replace

import numpy as np
import pytest

import lstmsim
from calculator import as_python
from lstmsim.cells import CELLS
from lstmsim.design import Design
from lstmsim.model.backward_pass import BackwardPass
from lstmsim.model.by_hand import Blueprint, with_targets
from lstmsim.model.model import Model
from lstmsim.model.readers import Numbers
from lstmsim.support.errors import InputError
from lstmsim.worked.handout import Matrices, Working
from lstmsim.worked.lines import written
from lstmsim.worked.solution import solution

FUNCTIONS = {"σ": lambda a: 1 / (1 + math.exp(-a)), "ln": math.log} | vars(math)


def by_hand(cell, inputs, output, targets):
    model, rng = Blueprint(cell, 2, inputs, output, 2).build(), np.random.default_rng(1)
    network = model.network.map(lambda w: rng.normal(size=w.shape).round(1))
    model = with_targets(replace(model, network=network), targets)
    return model.with_start([{"hidden_state": [0.5, -0.2]}]).run(model.about.example)


def two_way():
    network = Design("gru", 1, layers=2, bidirectional=True).build(0, 1, outputs=1)
    return with_targets(Model(network, Numbers(1)), {2: (0.5,)}).run("1 2 -1")


TRACES = [
    *(by_hand(cell, "abc", "softmax", {0: "c", 2: "a"}) for cell in CELLS),
    *(by_hand("lstm", 2, output, {1: (0.5, 1)}) for output in ("none", "linear", "sigmoid")),
    two_way(),
    lstmsim.load("hello-rnn").run("hello"),
]


@pytest.mark.parametrize("trace", TRACES)
def test_every_line_gives_its_result_on_a_calculator(trace):
    workings = [item for item in solution(trace, 0.1) if isinstance(item, Working)]
    lines = [line for item in workings for line in item.lines if line.working]
    assert len(lines) > 50
    for line in lines:
        result = written(eval(as_python(line.working), FUNCTIONS), line.digits)
        assert float(as_python(result)) == pytest.approx(float(as_python(line.result)), abs=1e-12)


def test_every_gradient_of_a_gru_has_its_working():
    items = solution(by_hand("gru", 1, "linear", {2: (0.5, 1)}), 0.1)
    lines = [line for item in items if isinstance(item, Working) for line in item.lines]
    resets = [line for line in lines if line.symbol == r"\delta_r"]
    assert len(resets) == 6 and all("×" in line.working for line in resets)
    ways = [line for line in lines if line.note.startswith("through the gates") and line.value]
    assert len(ways) == 4 and all("×" in line.working for line in ways)


def test_it_ends_with_the_engines_new_weights_and_loss():
    trace = lstmsim.load("hello-rnn").run("hello")
    items, after = solution(trace, 0.2), BackwardPass(trace).after_update(0.2)
    new = dict(pair for m in items if isinstance(m, Matrices) and not m.given for pair in m.named)
    assert np.array_equal(new["W_h"], after.trace.layers[0].cell.hidden_weights)
    assert items[-1].lines[0].value == after.loss < BackwardPass(trace).loss


def test_a_run_with_no_target_has_only_its_forward_pass():
    items = solution(by_hand("rnn", 1, "none", {}), 0.1)
    assert items[-1].lines[-1].symbol == "h_t"


@pytest.mark.parametrize(("name", "text"), [("agreement-lstm", "cats"), ("hello-rnn", "l" * 11)])
def test_a_large_run_is_refused(name, text):
    with pytest.raises(InputError, match="too large"):
        solution(lstmsim.load(name).run(text), 0.1)
