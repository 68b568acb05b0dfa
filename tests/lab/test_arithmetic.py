"""The routes that a cell declares must add up to what its `backward` computed."""

import math
import re

import numpy as np
import pytest

from calculator import as_python
from lstmsim.lab.arithmetic import back_step
from lstmsim.lab.curves import signed_text
from lstmsim.lab.three_steps import three_steps
from lstmsim.model.flow import flow
from lstmsim.model.losses import HIDDEN_SUM, loss_at
from lstmsim.nn.holds import Held
from lstmsim.support.language import number
from references import KINDS, random_network

CELLS = [*KINDS, ("lstm", {"gate_activation": "hard_sigmoid"}), ("rnn", {"activation": "relu"})]


def flow_of(network, steps, loss_step, holds=None):
    run = network.run(np.random.default_rng(0).standard_normal((steps, 3, 1)), holds)
    return flow(run, loss_at(run, loss_step, HIDDEN_SUM).d_top)


def assert_routes_add_up(layer, step, unit):
    back = back_step(layer, step, unit)
    parts = [math.prod(route.factors) * route.gradient for route in back.routes]
    assert sum(parts) == pytest.approx(back.total, rel=1e-9, abs=1e-300)
    return back


@pytest.mark.parametrize(("cell", "options"), CELLS)
def test_the_routes_add_up_in_every_layer_of_a_two_way_stack(cell, options):
    for layer in flow_of(random_network(cell, 2, True, **options), 5, 2).layers:
        memory = layer.states[layer.run.layer.memory].at(0)[:: -1 if layer.run.layer.reverse else 1]
        for step, unit in np.ndindex(5, 4):
            back = assert_routes_add_up(layer, step, unit)
            if memory[step, unit, 0]:
                assert back.total * 10**back.scale == pytest.approx(memory[step, unit, 0])


@pytest.mark.parametrize(("cell", "options"), CELLS)
def test_the_routes_add_up_whichever_quantity_is_held(cell, options):
    network = random_network(cell, **options)
    where = np.zeros((5, 4, 1), bool)
    where[2, :2] = True
    for quantity in network.layers[0].quantities:
        holds = {0: {quantity.name: Held(where, np.full(where.shape, 0.3))}}
        (layer,) = flow_of(network, 5, 4, holds).layers
        for step, unit in np.ndindex(5, 4):
            assert_routes_add_up(layer, step, unit)


@pytest.mark.parametrize(("cell", "options"), KINDS)
def test_each_symbol_of_a_route_stands_for_the_number_shown_in_its_place(cell, options):
    (layer,) = flow_of(random_network(cell, **options), 5, 4).layers
    step, unit, record = 1, 3, layer.run.now()._asdict()
    now, later = ({name: v[t, unit, 0] for name, v in record.items()} for t in (step, step + 1))
    symbols = {
        "f_{t+1}": later.get("forget_gate"),
        "(1 - z_{t+1})": later.get("update_gate"),
        "o_t": now.get("output_gate"),
        r"\tanh'(c_t)": 1 - np.tanh(now.get("cell_state", 0)) ** 2,
        r"\tanh'": 1 - later["hidden_state"] ** 2,
        "W_{uu}": layer.run.layer.hidden_weights[unit : unit + 1, unit].sum(),
    }
    for name, gradient in layer.states.items():
        for time, t in ("t", step), ("{t+1}", step + 1):
            symbol = rf"\frac{{\partial L}}{{\partial {name[0]}_{time}}}"
            symbols[symbol] = gradient.at(0)[t, unit, 0]
    back = back_step(layer, step, unit)
    products = [route for route in back.routes if not route.latex.startswith(r"\sum")]
    assert products
    for route in products:
        written = re.findall("|".join(map(re.escape, symbols)), route.latex)
        assert " ".join(written) == route.latex
        shown = [*route.factors, route.gradient * 10**back.scale]
        assert shown == pytest.approx([symbols[symbol] for symbol in written])
        assert not route.gate or route.factors[0] in (now[route.gate], later[route.gate])


@pytest.mark.parametrize(("cell", "options"), KINDS)
def test_the_routes_have_enough_digits_to_give_the_total_that_is_shown(cell, options):
    def read(value, scale, digits):
        text = signed_text(value, scale, digits).replace("×10", "e")
        return float(text.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")))

    (layer,) = flow_of(random_network(cell, **options), 20, 19).layers
    for step, unit in np.ndindex(20, 4):
        back = back_step(layer, step, unit)
        worked = sum(
            math.prod(read(factor, 0, back.digits) for factor in route.factors)
            * read(route.gradient, back.scale, back.digits)
            for route in back.routes
        )
        assert signed_text(worked) == signed_text(back.total, back.scale)


def test_the_arithmetic_holds_far_below_the_smallest_float():
    (layer,) = flow_of(random_network("rnn"), 2000, 1999).layers
    back = assert_routes_add_up(layer, 0, 0)
    assert back.total != 0
    assert math.log10(abs(back.total)) + back.scale < -400


@pytest.mark.parametrize(
    ("value", "scale", "text"),
    [
        (-0.12345, 0, "−0.123"),
        (9.999, -500, "1×10⁻⁴⁹⁹"),
        (-2.5, 400, "−2.5×10⁴⁰⁰"),
        (0, 9, "0"),
    ],
)
def test_a_signed_gradient_is_written_to_three_digits(value, scale, text):
    assert signed_text(value, scale) == text


@pytest.mark.parametrize("cell", ["rnn", "lstm", "simplified"])
def test_the_three_step_sum_works_out_in_the_digits_shown(cell):
    example = three_steps(cell)
    for term in example.terms:
        shown = [number(each, term.decimals) for each in (term.start, *term.factors, term.local)]
        assert number(eval(as_python(" × ".join(shown))), 3) == number(term.value, 3)
    assert round(sum(round(term.value, 3) for term in example.terms), 2) == round(example.total, 2)
