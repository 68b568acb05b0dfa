"""Independent references, and small networks to hold against them."""

from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest

from lstmsim.cells import CELLS
from lstmsim.design import Design
from lstmsim.nn.stack import Network, backward

PUBLIC_FILES = Path(__file__).parents[2] / "shared" / "models"
KINDS = [*((cell, {}) for cell in CELLS), ("gru", {"reset_after": False})]
"""Every cell, and each option that changes its equations."""


def public_file(name):
    """A real file from another project, or a skip where those are absent."""
    if not (PUBLIC_FILES / name).exists():
        pytest.skip(f"the public test file {name} is not on this machine")
    return PUBLIC_FILES / name


def random_network(cell, layers=1, both_directions=False, inputs=3, units=4, **options):
    levels, seed = [], 0
    for _ in range(layers):
        level = []
        for reverse in (False, True)[: 1 + both_directions]:
            layer = Design(cell, units, gain=1.5).build(seed := seed + 1, inputs).layers[0]
            level.append(replace(layer, reverse=reverse, **options))
        levels.append(tuple(level))
        inputs = units * len(level)
    return Network(tuple(levels))


def weight_gradients(run, d_top):
    return backward(run, d_top).weights()


def torch_twin(network):
    """PyTorch's own module with the same weights, in float64."""
    torch = pytest.importorskip("torch")
    first = network.layers[0]
    options = {"nonlinearity": first.activation} if first.name == "rnn" else {}
    module = getattr(torch.nn, first.name.upper())(
        first.inputs, first.units, len(network.levels), bidirectional=network.reads_ahead, **options
    ).double()
    weights = {n: w for n, w in network.parameters().items() if n.startswith("rnn.")}
    module.load_state_dict({n.removeprefix("rnn."): torch.tensor(w) for n, w in weights.items()})
    return module


def finite_differences(loss, values, step=1e-6):
    """The central-difference gradient of `loss` at the array `values`."""
    gradient = np.zeros(values.shape)
    for index in np.ndindex(values.shape):
        nudge = np.zeros(values.shape)
        nudge[index] = step
        gradient[index] = (loss(values + nudge) - loss(values - nudge)) / (2 * step)
    return gradient


def reviews(count):
    """Made-up texts of 2 to 10 words and their labels, which one word in each decides."""
    random, filler = Random(0), ["the", "film", "was", "a", "plot", "and", "very", "long"]
    labels = random.choices(["good", "bad"], k=count)
    texts = []
    for label in labels:
        words = [
            *random.choices(filler, k=random.randint(1, 9)),
            {"good": "fine", "bad": "dull"}[label],
        ]
        texts.append(" ".join(random.sample(words, len(words))))
    return texts, labels


def spam_table():
    """As many rows of spam as of ham, but only two different texts of spam."""
    ham = [f"see you at home on day {n},ham" for n in range(100)]
    return "\n".join(
        ["text,label", *ham, *["win a big prize,spam", "call us right away,spam"] * 50]
    )
