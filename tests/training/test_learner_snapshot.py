from dataclasses import replace

import msgspec
import numpy as np
import pytest
import safetensors.numpy

from lstmsim import InputError
from lstmsim.design import Design
from lstmsim.tasks import TASKS
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.learner_snapshot import LearnerSnapshot, Progress
from lstmsim.training.loop import Learner

TASK = TASKS["agreement"]


def learn_until(learner, updates):
    while learner.updates < updates:
        learner.learn(replace(TASK.batch_at(learner.recipe, learner.updates), continues=True))
    return learner


def through_bytes(snapshot):
    progress = msgspec.json.decode(msgspec.json.encode(snapshot.progress), type=Progress)
    return LearnerSnapshot(
        progress, safetensors.numpy.load(safetensors.numpy.save(snapshot.arrays))
    )


@pytest.mark.parametrize(
    ("cell", "optimizer", "stop"), [("lstm", "adam", 4), ("gru", "sgd", 1), ("rnn", "muon", 0)]
)
def test_a_restored_learner_ends_bit_for_bit_like_one_never_stopped(cell, optimizer, stop):
    recipe = Recipe(9, 3, 6, optimizer=optimizer, decay=True, dropout=0.3)
    settings = TASK, Design(cell, 5, 2), recipe
    unbroken, resumed = Learner(*settings), Learner(*settings)
    snapshot = learn_until(unbroken, stop).snapshot()
    expected = learn_until(unbroken, 9).snapshot()
    resumed.restore(through_bytes(snapshot))
    found = learn_until(resumed, 9).snapshot()
    assert found.progress.loss == expected.progress.loss
    assert found.progress.loss_limit == expected.progress.loss_limit
    np.testing.assert_equal(found.arrays, expected.arrays)


def test_a_snapshot_of_another_size_is_refused():
    snapshot = Learner(TASK, Design(units=3), Recipe()).snapshot()
    with pytest.raises(InputError, match="wrong shape"):
        Learner(TASK, Design(units=4), Recipe()).restore(snapshot)
