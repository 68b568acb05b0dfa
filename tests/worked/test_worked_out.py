"""Every written line is worked out as a reader would, and every grid is held against the trace."""

import math
import re
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

import lstmsim
from calculator import as_python
from lstmsim import Model
from lstmsim.model.about import About
from lstmsim.model.backward_pass import BackwardPass
from lstmsim.model.padding import Padding
from lstmsim.model.readers import Numbers
from lstmsim.model.readers.numbers import as_text
from lstmsim.nn.head import Head
from lstmsim.nn.operations import Activate, Dense, LayerNorm, MaxOverTime, MeanOverTime, Rescale
from lstmsim.what_if import weights
from lstmsim.what_if.interventions import Hold, SetWeight, run_changed
from lstmsim.what_if.weights import EMBEDDING, OUTPUT
from lstmsim.worked.backward import (
    WeightGradient,
    delta_line,
    gradient_lines,
    gradient_matrices,
    state_gradient,
    state_gradient_lines,
)
from lstmsim.worked.equation import Apply, Grid, matrices_at
from lstmsim.worked.forward import lines_at
from lstmsim.worked.lines import written
from lstmsim.worked.products import Place
from references import KINDS, random_network

normal = np.random.default_rng(0).standard_normal
TEXT = as_text(normal((7, 3)).tolist())
FUNCTIONS = {"σ": lambda z: 1 / (1 + np.exp(-z)), "tanh": np.tanh, "exp": np.exp, "ln": np.log}


def forecaster(cell, options, head=None, **about):
    network = random_network(cell, layers=2, both_directions=True, units=6, **options)
    head = head or Head(normal((2, 12)), normal(2))
    return Model(replace(network, head=head), Numbers(3), About(goal="next-value", **about))


def check(lines):
    for line in (line for line in lines if line.working):
        worked = eval(as_python(line.working), dict(FUNCTIONS))
        assert written(worked, line.digits) == line.result or math.isclose(
            worked, float(as_python(line.result)), rel_tol=10.0**-line.digits / 2
        ), line


def evaluated(phrases):
    """The left side of an equation of grids, and the grids and arrows on its right."""
    items = [item for phrase in phrases for item in phrase]
    equals, names = items.index("="), {}
    for index, item in enumerate(items[:equals]):
        names[f"m{index}"] = item.values if isinstance(item, Grid) else None
    python = "".join(
        f"m{index}" if isinstance(item, Grid) else item for index, item in enumerate(items[:equals])
    )
    python = re.sub(r"(m\d+·m\d+)", r"(\1)", python).translate(str.maketrans("·⊙×−", "@**-"))
    return eval(python, FUNCTIONS | names), items[equals + 1 :]


@pytest.mark.parametrize(("cell", "options"), KINDS)
def test_the_matrices_and_the_lines_give_every_quantity_of_every_cell(cell, options):
    trace = forecaster(cell, options).run(TEXT)
    for index, step in product(range(4), (0, 3, 6)):
        layer = trace.layers[index]
        for quantity in layer.cell.quantities:
            place, right = Place(quantity.name, index, step, 4), layer[quantity.name][step]
            value, (result, *applied) = evaluated(matrices_at(trace, place))
            np.testing.assert_allclose(value, result.values, atol=1e-12)
            if applied:
                value, result = FUNCTIONS[applied[0].function](value), applied[1]
            np.testing.assert_allclose(value[:, 0], right, atol=1e-12)
            assert np.array_equal(result.values[:, 0], right)
            check(lines := lines_at(trace, place))
            assert lines[-1].value == right[4]


@pytest.mark.parametrize(("cell", "options"), KINDS)
def test_each_number_of_a_vector_points_to_where_it_was_computed(cell, options):
    trace = forecaster(cell, options).run(TEXT)
    for index, layer in enumerate(trace.layers):
        for name in (OUTPUT, *(quantity.name for quantity in layer.cell.quantities)):
            items = (item for p in matrices_at(trace, Place(name, index, 2, 0)) for item in p)
            for vector in (i.vector for i in items if isinstance(i, Grid) and i.vector):
                for row, value in enumerate(vector.values if vector.origins else ()):
                    at = vector.origin(row)
                    assert trace.layers[at.layer][at.quantity][at.step, at.row] == value


def test_a_language_model_is_written_out_from_its_embedding_to_its_loss():
    trace = lstmsim.load("agreement-lstm").run("The cats which ate were full .")
    target = int(trace.sequence.inputs[4, 0])
    logits, (shown, arrow, softmax) = evaluated(matrices_at(trace, Place(OUTPUT, 0, 3, target)))
    assert arrow == Apply("softmax")
    np.testing.assert_allclose(logits, shown.values)
    np.testing.assert_allclose(softmax.values[:, 0], trace.outputs()[3])
    check(lines := lines_at(trace, Place(OUTPUT, 0, 3, target)))
    assert lines[-1].value == pytest.approx(-math.log(trace.prediction(3)["were"]))
    looked_up, _ = evaluated(matrices_at(trace, Place(EMBEDDING, 0, 3, 0)))
    assert np.array_equal(looked_up[:, 0], trace.layers[0].vector("input", 3))


def test_a_held_value_is_said_to_be_held():
    model, hold = forecaster("lstm", {}), Hold(quantity="forget_gate", value=1, unit=2)
    trace = run_changed(model, model.read(TEXT), [hold])
    (line,) = lines_at(trace, Place("forget_gate", 0, 1, 1))
    assert (line.working, line.value) == ("", 1)
    assert "clamped" in matrices_at(trace, Place("forget_gate", 0, 1, 1))[-1][2].function


CHAIN = MeanOverTime(), Dense(normal((5, 12)), normal(5)), Activate("tanh")
SPECIAL = {
    "chain": {"head": Head(normal((2, 5)), normal(2), "tanh", CHAIN, (Activate("tanh"),))},
    "norm": {"head": Head(normal((2, 12)), normal(2), before=(LayerNorm(*normal((2, 12))),))},
    "padded": {"padding": Padding(10, answers_each_step=True)},
}


@pytest.mark.parametrize("pooling", [(), (MeanOverTime(),), (MaxOverTime(),)])
@pytest.mark.parametrize("padding", [None, Padding(10), Padding(10, "back")])
def test_the_output_is_followed_back_through_every_operation(pooling, padding):
    before = LayerNorm(*normal((2, 12))), *pooling, *CHAIN[1:], Rescale(*normal((2, 5)))
    model = forecaster("gru", {}, Head(normal((2, 5)), normal(2), before=before), padding=padding)
    trace = model.run(TEXT)
    place, expected, visited = Place(OUTPUT, 0, 6, 1), trace.outputs()[6], []
    while place and place.quantity != "hidden_state":
        items = [item for phrase in matrices_at(trace, place) for item in phrase]
        given, *_, result = (i.vector for i in items if isinstance(i, Grid) and i.vector)
        np.testing.assert_allclose(result.values, expected)
        if "=" in items:
            np.testing.assert_allclose(evaluated([items])[0][:, 0], expected)
        check(lines := lines_at(trace, place))
        assert lines[-1].value == pytest.approx(expected[1])
        visited.append(place.quantity)
        place, expected = given.origin(1), given.values
    assert len(visited) == len(before) + 1
    assert np.array_equal(expected, trace.padded.top[trace.answer_step(6), :, 0])


def test_an_output_that_is_due_after_the_padding_reads_the_state_after_it():
    trace = forecaster("gru", {}, padding=Padding(10, "back")).run(TEXT)
    assert lines_at(trace, Place(OUTPUT, 0, 6, 1))[-1].value == pytest.approx(trace.outputs()[6, 1])


@pytest.mark.parametrize(
    ("cell", "options", "special"),
    [*((*kind, {}) for kind in KINDS), *(("rnn", {}, each) for each in SPECIAL.values())],
)
def test_the_steps_terms_add_up_to_the_slope_of_the_loss(cell, options, special):
    model = forecaster(cell, options, **special)
    tokens, hold = model.read(TEXT), Hold(quantity="hidden_state", value=0.3, unit=3, last=2)
    backward = BackwardPass(run_changed(model, tokens, [hold]))
    check(lines_at(backward.trace, Place(OUTPUT, 0, 2, 1)))
    for layer in (0, 3):
        after = backward.after_update(0.01).trace.run.network
        for (block, source), table in weights.places(model.network, layer).items():
            if source == "start":
                continue
            gradient = WeightGradient.of(backward, layer, block, source)
            old, column = weights.table(model.network, table), gradient.total.shape[1] - 1
            low, high = (
                BackwardPass(run_changed(model, tokens, [hold, edit])).loss
                for edit in (
                    SetWeight(block, source, old[1, column] + h, 2, column + 1, layer + 1)
                    for h in (-1e-6, 1e-6)
                )
            )
            assert gradient.total[1, column] == pytest.approx((high - low) / 2e-6, abs=1e-6)
            np.testing.assert_allclose(sum(map(gradient.term, gradient.order)), gradient.total)
            for phrase in gradient_matrices(gradient, 3, 0.01):
                value, (result,) = evaluated([phrase])
                np.testing.assert_allclose(value, result.values)
            np.testing.assert_allclose(result.values, weights.table(after, table))
            check([delta_line(backward, gradient, Place(block, layer, 3, 1))])
            check(gradient_lines(gradient, 3, 1, column, 0.01))
            check(lines := gradient_lines(gradient, 3, 1, column, 0.01, so_far=True))
            assert lines[-1].value == pytest.approx(
                (gradient.before(3) + gradient.term(3))[1, column]
            )


@pytest.mark.parametrize(("cell", "options"), KINDS)
def test_the_routes_of_a_states_gradient_add_up_to_the_slope_of_the_loss(cell, options):
    model = forecaster(cell, options)
    backward = BackwardPass(trace := model.run(TEXT))
    for layer, state in product((0, 3), trace.layers[0].cell.states):
        value, where = trace.layers[layer][state][3, 1], {"unit": 2, "first": 4, "last": 4}
        low, high = (
            BackwardPass(run_changed(model, trace.sequence, [hold])).loss
            for hold in (
                Hold(layer=layer + 1, quantity=state, value=value + h, **where)
                for h in (-1e-6, 1e-6)
            )
        )
        shown = state_gradient(backward, layer, state, 3)[1]
        assert shown == pytest.approx((high - low) / 2e-6, abs=1e-6)
        check(lines := state_gradient_lines(backward, Place(state, layer, 3, 1)))
        assert sum(line.value for line in lines[:-1]) == pytest.approx(shown)


def test_the_running_sum_is_right_across_its_checkpoints():
    backward = BackwardPass(forecaster("gru", {}).run(as_text(normal((600, 3)).tolist())))
    gradient = WeightGradient.of(backward, 0, "candidate", "recurrent")
    for step in (599, 344, 343, 0):
        later = sum(map(gradient.term, range(step + 1, 600)))
        np.testing.assert_allclose(gradient.before(step), later, atol=1e-10)
