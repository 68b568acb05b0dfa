import numpy as np
import pytest

from lstmsim import InputError
from lstmsim.design import Design
from lstmsim.nn.optimizers import Muon, tensors_of
from lstmsim.nn.stack import Network
from lstmsim.tasks import TASKS, Batch
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.batch_loss import loss_and_gradients
from lstmsim.training.loop import Learner, evaluate, train
from lstmsim.training.probe import probe
from references import finite_differences, torch_twin


def trained(task, design, **recipe):
    learner = Learner(TASKS[task], design, Recipe(**recipe))
    list(train(learner))
    return learner


def same_weights(one, other):
    theirs = other.parameters()
    return all(np.array_equal(weights, theirs[name]) for name, weights in one.parameters().items())


@pytest.mark.parametrize("task", ["agreement", "adding", "brackets", "wave"])
def test_batch_gradients_match_finite_differences(task):
    recipe = Recipe(batch=3, gap=12)
    network = TASKS[task].untrained(Design("lstm", 2), recipe).precise
    batch, weights = TASKS[task].batch_at(recipe, 0), network.parameters()
    gradients = loss_and_gradients(network, batch)[1]
    for name in ("rnn.weight_hh_l0", "head.bias"):

        def loss(values, name=name):
            return loss_and_gradients(network.with_parameters(weights | {name: values}), batch)[0]

        expected = finite_differences(loss, weights[name])
        np.testing.assert_allclose(gradients[name], expected, atol=1e-7)


@pytest.mark.parametrize(
    ("cell", "optimizer", "truncate"), [("lstm", "adam", 0), ("gru", "sgd", 0), ("rnn", "adam", 4)]
)
def test_ten_updates_end_where_pytorch_ends(cell, optimizer, truncate):
    torch = pytest.importorskip("torch")
    task, design = TASKS["agreement"], Design(cell, 5, layers=2)
    settings = {"updates": 10, "batch": 4, "gap": 10, "learning_rate": 0.02, "clip": 0.3}
    recipe = Recipe(optimizer=optimizer, truncate=truncate, **settings)
    start = task.untrained(design, recipe).precise
    rnn = torch_twin(Network(start.levels))
    weights = {
        name: torch.tensor(values, requires_grad=True)
        for name, values in start.parameters().items()
        if not name.startswith("rnn.")
    } | {f"rnn.{name}": values for name, values in rnn.named_parameters()}
    rule = {"adam": torch.optim.Adam, "sgd": torch.optim.SGD}[optimizer](weights.values(), 0.02)
    for update in range(10):
        batch = task.batch_at(recipe, update)
        state, hidden = None, []
        for piece in torch.tensor(batch.inputs).split([2, 4, 4] if truncate else 10):
            top, state = rnn(weights["embedding.weight"][piece], state)
            state = state.detach() if truncate else state
            hidden.append(top)
        logits = torch.cat(hidden) @ weights["head.weight"].T + weights["head.bias"]
        losses = -logits.log_softmax(-1).gather(-1, torch.tensor(batch.targets)[..., None])[..., 0]
        rule.zero_grad()
        (losses * torch.tensor(batch.weights / batch.weights.sum())).sum().backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 0.3)
        rule.step()
    ours = trained("agreement", design, optimizer=optimizer, truncate=truncate, **settings)
    for name, values in ours.network.parameters().items():
        errors = abs(values - weights[name].detach().numpy())
        # Adam scales a gradient near zero up, and its float32 rounding with it, in a few weights.
        usual, worst = (2e-4, recipe.learning_rate) if optimizer == "adam" else (1e-6, 1e-6)
        assert np.quantile(errors, 0.9) <= usual and errors.max() <= worst, name


def test_the_same_seed_gives_the_same_model_and_another_seed_another():
    first, again, other = (
        trained("adding", Design("gru", 4), updates=5, seed=seed).network for seed in (7, 7, 8)
    )
    assert same_weights(first, again)
    assert not same_weights(first, other)
    assert {weights.dtype for weights in first.parameters().values()} == {np.dtype("float32")}


def test_truncation_cuts_the_gradient_off_from_the_subject_and_leaves_the_loss():
    task, recipe = TASKS["agreement-gap"], Recipe(gap=8)
    network, batch = task.untrained(Design(), recipe).precise, task.batch_at(recipe, 0)
    (loss, whole, _), (cut_loss, cut, _) = (loss_and_gradients(network, batch, k) for k in (8, 7))
    subject = batch.inputs[1, 0]
    assert cut_loss == pytest.approx(loss)
    assert whole["embedding.weight"][subject].any()
    assert not cut["embedding.weight"][subject].any()


def test_a_curriculum_grows_the_gap_during_the_first_half():
    recipe = Recipe(updates=100, gap=22, curriculum=True)
    lengths = [len(TASKS["adding"].batch_at(recipe, at).inputs) for at in (0, 25, 50, 99)]
    assert lengths == [2, 12, 22, 22]


def test_a_diverging_run_stops_with_the_weights_that_a_shorter_run_ends_on():
    settings = {"optimizer": "sgd", "learning_rate": 2.0, "clip": 0}
    diverged = trained("adding", Design("rnn"), updates=100, **settings)
    assert diverged.diverged
    assert 0 < diverged.updates < 100
    shorter = trained("adding", Design("rnn"), updates=diverged.updates, **settings)
    assert same_weights(diverged.network, shorter.network)


def test_a_network_that_overflows_from_the_start_is_refused():
    task, design = TASKS["adding"], Design("rnn", gain=50, activation="relu")
    with pytest.raises(InputError, match="overflows"):
        Learner(task, design, Recipe(gap=100)).score(task.validation(100))


def test_evaluation_in_pieces_gives_the_loss_of_the_whole():
    task = TASKS["agreement"]
    network, data = task.untrained(Design(), task.recipe).network, task.validation(20)
    assert evaluate(network, task, data).loss == pytest.approx(
        loss_and_gradients(network, data)[0], rel=1e-5
    )


def test_accuracy_counts_only_the_choice_between_the_asked_tokens():
    task = TASKS["agreement"]
    was, were, cat = (task.reader.ids[word] for word in ("was", "were", "cat"))
    logits = np.zeros((3, len(task.reader.tokens), 1))
    logits[:, cat], logits[:, were] = 9, 1
    batch = Batch(np.zeros((3, 1), int), np.array([[were], [cat], [was]]))
    assert task.right(logits, batch).tolist() == [True, False]


@pytest.mark.parametrize(
    "bad", [{"updates": 0}, {"gap": 1}, {"learning_rate": np.nan}, {"seed": -1}, {"batch": 10**6}]
)
def test_settings_out_of_range_are_refused(bad):
    with pytest.raises(InputError, match="must be from"):
        Recipe(**bad)


def test_muon_moves_a_recurrent_matrix_as_pytorch_does_and_the_rest_as_adam_does():
    torch = pytest.importorskip("torch")
    rng, shapes = np.random.default_rng(0), {"rnn.weight_hh_l0": (24, 6), "head.weight": (2, 3)}
    weights = rng.standard_normal(150).astype(np.float32)
    matrix, rest = (torch.tensor(each) for each in tensors_of(weights, shapes).values())
    settings = {"weight_decay": Muon.WEIGHT_DECAY, "momentum": Muon.MEAN_DECAY}
    theirs = (
        torch.optim.Muon([matrix], 0.1, adjust_lr_fn="match_rms_adamw", **settings),
        torch.optim.Adam([rest], 0.1),
    )
    ours = Muon(shapes)
    for step in range(1, 11):
        gradient = rng.standard_normal(150).astype(np.float32)
        weights = weights + ours.change(weights, gradient, 0.1, step)
        matrix.grad, rest.grad = map(torch.tensor, tensors_of(gradient, shapes).values())
        for rule in theirs:
            rule.step()
    # PyTorch orthogonalizes in 16 bits.
    np.testing.assert_allclose(weights[:144], matrix.ravel(), atol=0.01)
    np.testing.assert_allclose(weights[144:], rest.ravel(), atol=1e-5)


def test_the_probe_is_cut_where_truncated_backpropagation_stops():
    """Only the tokens after the cut get a gradient in the embedding."""
    task, text = TASKS["agreement-gap"], "The cats which already ate fish were"
    model = task.untrained(Design("lstm"), task.recipe)
    ids = model.read(text).inputs
    gradients = loss_and_gradients(model.network, Batch(ids[:-1], ids[-1:]), truncate=4).gradients
    reached = gradients["embedding.weight"][ids[:-1, 0]].any(axis=1)
    assert np.isfinite(probe(model, text, 4).decay).tolist() == reached.tolist()
    assert probe(model, text, 4).cut == 2 and probe(model, text, 9).cut == 0
