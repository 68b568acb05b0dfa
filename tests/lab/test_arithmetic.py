"""The routes that a cell declares must add up to what its `backward` computed."""

import math

import numpy as np
import pytest

from lstmsim.lab.arithmetic import back_step
from lstmsim.lab.curves import signed_text
from lstmsim.model.losses import HIDDEN_SUM, loss_at
from lstmsim.network.state_gradients import flow
from lstmsim.network.unroll import Held
from references import random_network

CELLS = [
    ("lstm", {}),
    ("lstm", {"gate_activation": "hard_sigmoid"}),
    ("gru", {}),
    ("gru", {"reset_after": False}),
    ("rnn", {}),
    ("rnn", {"activation": "relu"}),
    ("simplified", {}),
]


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


def test_the_lstm_shows_the_next_steps_forget_gate():
    (layer,) = flow_of(random_network("lstm"), 5, 4).layers
    along, _ = back_step(layer, 1, 3).routes
    assert along.factors == (layer.run.now().forget_gate[2, 3, 0],)


def test_the_arithmetic_holds_far_below_the_smallest_float():
    (layer,) = flow_of(random_network("rnn"), 2000, 1999).layers
    back = assert_routes_add_up(layer, 0, 0)
    assert back.total != 0
    assert math.log10(abs(back.total)) + back.scale < -400


@pytest.mark.parametrize(
    ("value", "scale", "text"),
    [
        (-0.12345, 0, "−0.123"),
        (9.999, -500, "1.00×10⁻⁴⁹⁹"),
        (-2.5, 400, "−2.50×10⁴⁰⁰"),
        (0, 9, "0"),
    ],
)
def test_a_signed_gradient_is_written_to_three_digits(value, scale, text):
    assert signed_text(value, scale) == text
