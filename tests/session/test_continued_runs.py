"""A simulation that goes on from an earlier one equals one that starts afresh."""

import random

import numpy as np
import pytest
from msgspec.structs import replace

import lstmsim
from lstmsim.session.library import Library
from lstmsim.session.simulation import simulate
from lstmsim.state import State
from lstmsim.what_if.interventions import Copy, Hold, SetWeight, Silence

WORDS = ["the", "cat", "cats", ",", "which", "ate", "were", "zzz"]
CHANGES = [
    Hold("hidden_state", 0.5, unit=2, first=4),
    Hold("hidden_state", -0.5, unit=2, first=4),
    Silence(unit=1, first=2, last=6),
    Copy(unit=3, first=3),
    SetWeight("hidden_state", "bias", 2.0, 1),
    SetWeight("candidate", "bias", 2.0, 1),
]


def numbers(simulation):
    traces = [t for run in simulation.runs for t in (run.trace, run.contrast, run.original) if t]
    layers = [layer for trace in traces for layer in trace.layers]
    return np.concatenate([each[q.name].ravel() for each in layers for q in each.cell.quantities])


@pytest.mark.parametrize("model", ["agreement-lstm", "agreement-rnn", "untrained-gru:layers=2"])
def test_random_edits_give_fresh_numbers_and_leave_earlier_runs_as_they_were(model):
    rng, library = random.Random(0), Library()
    state = State(model=model, compare=("agreement-gru",))
    history = [(state, simulate(state, library))]
    for _ in range(60):
        state, earlier = rng.choice(history[-3:])
        words = state.text.split()[: rng.choice([None, None, None, -1, 3])] or ["the"]
        state = replace(state, text=" ".join(words + rng.choices(WORDS, k=rng.randrange(3))))
        if rng.random() < 0.2:
            state = replace(state, changes=tuple(rng.sample(CHANGES, rng.randrange(3))))
        history.append((state, simulate(state, library, earlier)))
    for state, found in history:
        np.testing.assert_allclose(numbers(found), numbers(simulate(state, library)), atol=1e-12)


def test_adding_a_token_neither_computes_nor_copies_the_steps_before_it():
    model = lstmsim.load("agreement-lstm")
    second = model.run("the cats which", earlier=model.run("the cats"))
    third = model.run("the cats which ate", earlier=second)
    assert np.shares_memory(second.layers[0]["cell_state"], third.layers[0]["cell_state"])
