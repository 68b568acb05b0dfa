"""The expected outputs of the exercise "Building a Recurrent Neural Network - Step by Step".

It is from Andrew Ng's Sequence Models course, whose arrays are (feature, batch, step).
"""

import numpy as np
from pytest import approx

from lstmsim.cells import LSTM, RNN
from lstmsim.nn import through_time
from lstmsim.nn.head import Head

GATES = [(5, 8), (5, 1)] * 4


def draws(*shapes):
    rng = np.random.RandomState(1)
    return [rng.randn(*shape) for shape in shapes]


def by_step(values):
    return values.transpose(2, 0, 1)


def read(layer, x, a0):
    return through_time.forward(layer, by_step(x), {}, {"hidden_state": a0})


def lstm(wf, bf, wi, bi, wo, bo, wc, bc):
    weights, bias = np.vstack((wi, wf, wc, wo)), np.vstack((bi, bf, bc, bo))[:, 0]
    return LSTM(weights[:, 5:], weights[:, :5], bias, np.zeros(20))


def test_rnn_forward():
    x, a0, waa, wax, _, ba = draws((3, 10, 4), (5, 10), (5, 5), (5, 3), (2, 5), (5, 1))
    hidden = read(RNN(wax, waa, ba[:, 0], np.zeros(5)), x, a0).now().hidden_state
    expected = [-0.99999375, 0.77911235, -0.99861469, -0.99833267]
    assert hidden[:, 4, 1] == approx(expected, abs=1e-8)


def test_lstm_forward():
    x, a0, *gates, wy, by = draws((3, 10, 7), (5, 10), *GATES, (2, 5), (2, 1))
    now = read(lstm(*gates), x, a0).now()
    y = Head(wy, by[:, 0], "softmax")(now.hidden_state)
    assert now.hidden_state[6, 4, 3] == approx(0.172117767533, abs=1e-11)
    assert now.cell_state[1, 1, 2] == approx(-0.855544916718, abs=1e-11)
    assert y[3, 1, 4] == approx(0.95087346185, abs=1e-11)


def test_rnn_backward():
    shapes = (3, 10, 4), (5, 10), (5, 3), (5, 5), (2, 5), (5, 1), (2, 1), (5, 10, 4)
    x, a0, wax, waa, _, ba, _, da = draws(*shapes)
    found = through_time.backward(read(RNN(wax, waa, ba[:, 0], np.zeros(5)), x, a0), by_step(da))
    assert found.start[0][2, 3] == approx(-0.314942375127, abs=1e-11)
    assert found.weights()["input_weights"][3, 1] == approx(11.2641044965, abs=1e-10)
    assert found.weights()["hidden_weights"][1, 2] == approx(2.30333312658, abs=1e-11)


def test_lstm_backward():
    x, a0, *gates, da = draws((3, 10, 7), (5, 10), *GATES, (5, 10, 4))
    layer = lstm(*gates)
    found = through_time.backward(read(layer, x, a0).part(slice(0, 4)), by_step(da))
    expected = [0.00218254, 0.28205375, -0.48292508, -0.43281115]
    assert found.inputs[:, 1, 2] == approx(expected, abs=1e-8)
    assert found.start[0][2, 3] == approx(0.312770310257, abs=1e-11)
    for block, index, value in (
        ("forget_gate", (3, 1), -0.0809802310938),
        ("input_gate", (1, 2), 0.40512433093),
        ("candidate", (3, 1), -0.0793746735512),
        ("output_gate", (1, 2), 0.038948775763),
    ):
        assert found.weights()["hidden_weights"][layer.rows(block)][index] == approx(
            value, abs=1e-11
        )
