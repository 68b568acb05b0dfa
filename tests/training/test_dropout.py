import numpy as np
import pytest

import lstmsim
from lstmsim.design import Design
from lstmsim.tasks import TASKS
from lstmsim.tasks.base import Batch
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.batch_loss import loss_and_gradients
from lstmsim.training.dropout import Dropout
from lstmsim.training.loop import Learner, evaluate
from references import finite_differences

IDS = np.random.default_rng(0).integers(7, size=(7, 3))
BATCH, DROPOUT = Batch(IDS[:-1], IDS[1:]), Dropout(0.4, (5,))


def test_loss_and_gradients_equal_pytorchs_with_the_same_masks():
    torch = pytest.importorskip("torch")
    network = Design("lstm", 4, 2).build(0, 5, 7, 7, "softmax")
    thinned, top = DROPOUT.on(network, slice(0, 6), 3)
    masks = [thinned.between[0][0], thinned.between[1][0], top["dropout"]]
    masks = [torch.tensor(mask.factors).mT for mask in masks]
    weights = {n: torch.tensor(w, requires_grad=True) for n, w in network.parameters().items()}
    x = weights["embedding.weight"][IDS[:-1]] * masks[0]
    for depth in 0, 1:
        layer = torch.nn.LSTM(x.shape[-1], 4).double()
        own = {name: weights[f"rnn.{name[:-1]}{depth}"] for name in layer.state_dict()}
        x = torch.func.functional_call(layer, own, x)[0] * masks[depth + 1]
    logits = x @ weights["head.weight"].T + weights["head.bias"]
    loss = torch.nn.functional.cross_entropy(logits.flatten(0, 1), torch.tensor(IDS[1:]).flatten())
    loss.backward()
    found = loss_and_gradients(network, BATCH, dropout=DROPOUT)
    assert found.value == pytest.approx(loss.item(), rel=1e-6)
    assert found.gradients.keys() == weights.keys()
    for name, weight in weights.items():
        np.testing.assert_allclose(found.gradients[name], weight.grad, atol=1e-7)


@pytest.mark.parametrize("option", ["attention", "bidirectional"])
def test_gradients_through_a_head_that_reads_every_step(option):
    network = Design("gru", 2, 2, **{option: True}).build(0, 3, 7, 7, "softmax")
    batch, weights, name = BATCH.last_only(), network.parameters(), "embedding.weight"

    def loss(values):
        moved = network.with_parameters(weights | {name: values})
        return loss_and_gradients(moved, batch, dropout=DROPOUT)

    slopes = finite_differences(lambda values: loss(values).value, weights[name])
    np.testing.assert_allclose(loss(weights[name]).gradients[name], slopes, atol=1e-7)


def test_a_mask_drops_its_share_keeps_the_mean_and_leaves_raw_numbers_alone():
    thinned, top = DROPOUT.on(Design(units=100).build(0, 2, 0, 1), slice(0, 50), 20)
    assert (top["dropout"].factors == 0).mean() == pytest.approx(0.4, abs=0.01)
    assert top["dropout"].factors.mean() == pytest.approx(1, abs=0.01)
    assert not thinned.between


def test_each_update_has_new_masks_and_scoring_has_none():
    task = TASKS["agreement"]
    learner = Learner(task, Design(), Recipe(learning_rate=0, dropout=0.5))
    batch, losses = task.batch_at(learner.recipe, 0), set()
    for _ in range(3):
        learner.learn(batch)
        losses.add(learner.loss)
    assert len(losses) == 3
    plain = loss_and_gradients(learner.network, batch).value
    assert evaluate(learner.network, task, batch).loss == pytest.approx(plain)


def test_the_seed_repeats_a_run():
    def weights(dropout):
        model = lstmsim.train("agreement", updates=3, dropout=dropout, truncate=4)
        return model.network.parameters()["head.weight"]

    assert np.array_equal(weights(0.2), weights(0.2))
    assert not np.array_equal(weights(0.2), weights(0))
