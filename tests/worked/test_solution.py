import math
import re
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
from lstmsim.nn.holds import Held
from lstmsim.support.errors import InputError
from lstmsim.worked.handout import Matrices, Rule, Title, Working
from lstmsim.worked.lines import in_full, written
from lstmsim.worked.solution import solution

NUMBER = r"−?\d[\d.]*(?:×10[⁻⁰¹²³⁴-⁹]+)?"
FUNCTIONS = {"σ": lambda a: 1 / (1 + math.exp(-a)), "ln": math.log} | vars(math)
FUNCTIONS["ReLU"] = lambda a: max(a, 0)


def calculated(working):
    return eval(as_python(working), FUNCTIONS)


def by_hand(cell, inputs, output, targets, units=2, **more):
    model, rng = (
        Blueprint(cell, units, inputs, output, units, **more).build(),
        np.random.default_rng(1),
    )
    network = model.network.map(lambda w: rng.normal(size=w.shape).round(1))
    model = with_targets(replace(model, network=network), targets)
    return model.with_start([{"hidden_state": [0.5, -0.2, 0.1, 0.3, 1][:units]}]).run(
        model.about.example
    )


def reset_before():
    trace = by_hand("gru", 1, "linear", {2: (0.5, 1)})
    levels = ((replace(trace.model.network.layers[0], reset_after=False),),)
    return replace(trace.model, network=replace(trace.model.network, levels=levels)).run("1 2 -1")


def lines_of(items):
    return [line for item in items if isinstance(item, Working) for line in item.lines]


def two_way():
    network = Design("gru", 1, layers=2, bidirectional=True).build(0, 1, outputs=1)
    return with_targets(Model(network, Numbers(1)), {2: (0.5,)}).run("1 2 -1")


TRACES = [
    *(by_hand(cell, "abc", "softmax", {0: "c", 2: "a"}) for cell in CELLS),
    *(by_hand("lstm", 2, output, {1: (0.5, 1)}) for output in ("none", "linear", "sigmoid")),
    *(
        by_hand("lstm", 2, output, {1: (0.5, 1, 0)}, 3, half_loss=half)
        for output in ("none", "sigmoid")
        for half in (False, True)
    ),
    by_hand("rnn", 1, "linear", {2: (0.5,)}, 1, activation="relu", half_loss=True),
    by_hand("rnn", 6, "linear", {2: (1, 0, 1, 0, 1)}, 5),
    reset_before(),
    two_way(),
    lstmsim.load("hello-rnn").run("hello"),
]


@pytest.mark.parametrize("trace", TRACES)
def test_every_line_gives_its_result_on_a_calculator(trace):
    workings = [item for item in solution(trace, 0.1) if isinstance(item, Working)]
    lines = [line for item in workings for line in item.lines if line.working]
    assert len(lines) > 25
    for line in lines:
        result = written(calculated(line.working) * (1 + 1e-10), line.digits)
        assert float(as_python(result)) == pytest.approx(float(as_python(line.result)), abs=1e-12)


@pytest.mark.parametrize("trace", TRACES)
def test_every_delta_has_a_formula_that_gives_the_engines_number(trace, monkeypatch):
    monkeypatch.setattr("lstmsim.worked.solution.rounded", lambda items, _: items)
    items = solution(trace, 0.1)
    formulas = {item.latex.split(" = ")[0] for item in items if isinstance(item, Rule)}
    deltas = [line for line in lines_of(items) if re.fullmatch(r"\\delta(_.)?", line.symbol)]
    assert deltas and all(line.symbol in formulas and line.working for line in deltas)
    for line in filter(lambda line: line.working, lines_of(items)):
        assert calculated(line.working) == pytest.approx(line.value, abs=1e-8)


@pytest.mark.parametrize("trace", TRACES)
def test_a_value_is_written_one_way_and_stays_near_the_engines(trace, monkeypatch):
    printed = lines_of(solution(trace, 0.1))
    monkeypatch.setattr("lstmsim.worked.solution.rounded", lambda items, _: items)
    ways = {}
    for line, full in zip(printed, lines_of(solution(trace, 0.1)), strict=True):
        assert line.value == pytest.approx(full.value, rel=1e-3, abs=1e-3)
        true = [*re.findall(NUMBER, full.working), in_full(full.value)]
        for value, text in zip(true, [*re.findall(NUMBER, line.working), line.result], strict=True):
            assert ways.setdefault(value, text) == text


def test_a_sum_that_is_truly_zero_stays_zero():
    model = with_targets(Blueprint("rnn", 1, "abc", "softmax").build(), dict(enumerate("abc")))
    lines = lines_of(solution(model.run("abc"), 0.1))
    sums = [line for line in lines if line.symbol.endswith("partial b_y")]
    assert [(line.sign, line.result) for line in sums] == [("≈", "0")] * 3


def test_a_clamped_gate_passes_no_gradient_and_its_formula_is_not_worked():
    model = by_hand("lstm", 1, "linear", {2: (0.5, 1)}).model
    held = Held(np.ones((3, 2, 1), bool), np.full((3, 2, 1), 0.3))
    lines = lines_of(solution(model.run("1 2 -1", {0: {"input_gate": held}}), 0.1))
    assert {(line.working, line.result) for line in lines if line.symbol == r"\delta_i"} == {
        ("", "0")
    }


def test_the_task_asks_only_for_what_the_pages_hold():
    def task(targets):
        items = solution(by_hand("rnn", 1, "none", targets), 0.25)
        return " ".join(item.text for item in items[: items.index(Title("The model", 1))])

    assert "forward pass" in task({}) and "loss" not in task({})
    assert "learning rate 0.25" in task({2: (0, 1)})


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
    assert np.allclose(new["W_h"], after.trace.layers[0].cell.hidden_weights, atol=1e-4)
    assert items[-1].lines[0].value == pytest.approx(after.loss, abs=2e-4)
    assert after.loss < BackwardPass(trace).loss


def test_a_run_with_no_target_has_only_its_forward_pass():
    items = solution(by_hand("rnn", 1, "none", {}), 0.1)
    assert items[-1].lines[-1].symbol == "h_t"


@pytest.mark.parametrize(("name", "text"), [("agreement-lstm", "cats"), ("hello-rnn", "l" * 11)])
def test_a_large_run_is_refused(name, text):
    with pytest.raises(InputError, match="too large"):
        solution(lstmsim.load(name).run(text), 0.1)
