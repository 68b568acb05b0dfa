"""Every number of the Gradients view, computed again by PyTorch's autograd."""

import numpy as np
import pytest

import lstmsim
from lstmsim.design import Design
from lstmsim.lab.comparison import compare
from lstmsim.lab.ensembles import Problem, seed_curves
from lstmsim.lab.settings import Lab
from lstmsim.lab.study import Study
from lstmsim.lab.three_steps import INPUTS, three_steps
from lstmsim.nn.stack import Network

torch = pytest.importorskip("torch")
TEXT = "The cats, which already ate the fish, were full."
CELLS = ["rnn", "lstm", "gru", "simplified"]


def step(cell, w_x, w_h, x, h, c):
    """One timestep, written from the equations."""
    driven = w_x @ x + torch.tensor(cell.input_bias)
    recalled = w_h @ h + torch.tensor(cell.hidden_bias)
    if cell.name == "rnn":
        return (torch.relu if cell.activation == "relu" else torch.tanh)(driven + recalled), None
    if cell.name == "simplified":
        f, i, projected = driven.chunk(3)
        return (f.sigmoid() * h + i.sigmoid() * projected).tanh(), None
    if cell.name == "gru":
        r, z, _ = (driven + recalled).sigmoid().chunk(3)
        return z * h + (1 - z) * (driven.chunk(3)[2] + r * recalled.chunk(3)[2]).tanh(), None
    i, f, g, o = (driven + recalled).chunk(4)
    c = f.sigmoid() * c + i.sigmoid() * g.tanh()
    return o.sigmoid() * c.tanh(), c


def autograd(network, vectors, target=None):
    """Each step's gradients, with a copy of the weights for each step."""
    (cell,) = network.layers
    h = c = torch.zeros(cell.units, dtype=torch.float64)
    steps = []
    for vector in vectors:
        leaves = (cell.input_weights, cell.hidden_weights, vector)
        w_x, w_h, x = (torch.tensor(leaf, requires_grad=True) for leaf in leaves)
        h, c = step(cell, w_x, w_h, x, h, c)
        steps.append({"w_x": w_x, "input": x, "hidden": h, "memory": h if c is None else c})
        steps[-1] |= {"w_h": w_h} if cell.has_hidden_weights else {}
        for value in steps[-1].values():
            value.retain_grad()
    if target is None:
        h.sum().backward()
    else:
        logits = torch.tensor(network.head.weight) @ h + torch.tensor(network.head.bias)
        (-logits.log_softmax(0)[target]).backward()
    return {name: np.array([each[name].grad.numpy() for each in steps]) for name in steps[0]}


def log10_norms(gradients):
    return np.log10(np.linalg.norm(gradients.reshape(len(gradients), -1), axis=1))


def on_the_sentence(network, trace):
    ids = trace.sequence.inputs[:, 0]
    return autograd(network, network.embedding[ids[:9]], ids[9])


def study_of(name, **settings):
    lab, trace = Lab(**settings), lstmsim.load(name).run(TEXT)
    return Study(compare({name: trace}, lab), lab), trace


@pytest.mark.parametrize("measure", ["memory", "hidden", "input"])
@pytest.mark.parametrize("cell", CELLS[:3])
def test_trained_curves_and_factors_match(cell, measure):
    study, trace = study_of(f"agreement-{cell}", measure=measure, relative=False)
    expected = log10_norms(on_the_sentence(trace.run.network, trace)[measure])
    np.testing.assert_allclose(study.chosen[0].median, expected, atol=1e-9)
    np.testing.assert_allclose(study.chosen[0].factors[1:], -np.diff(expected), atol=1e-9)


@pytest.mark.parametrize("cell", CELLS)
def test_the_median_and_band_are_those_of_the_seeds_run_one_by_one(cell):
    design = Design(cell, 5, initialisation="orthogonal", gain=1.2, forget_bias=1)
    study, trace = study_of("agreement-lstm", curves=(design,), seeds=6)
    networks = [study.problem.network(design, seed) for seed in range(6)]
    sizes = np.array([log10_norms(on_the_sentence(each, trace)["memory"]) for each in networks])
    (curve,) = study.untrained
    expected = np.quantile(sizes - sizes[:, -1:], [0.5, 0.1, 0.9], axis=0)
    np.testing.assert_allclose([curve.median, *curve.band], expected, atol=1e-9)


def test_relu_seeds_on_random_input_match():
    design, trial = Design("rnn", 16, initialisation="identity", activation="relu"), Problem(30)
    (curve,) = seed_curves(design, trial, 3)
    for seed in range(3):
        expected = autograd(trial.network(design, seed), trial.batch(3)[..., seed])["memory"]
        np.testing.assert_allclose(curve.sizes[:, seed], log10_norms(expected), atol=1e-9)


@pytest.mark.parametrize("cell", CELLS)
def test_the_terms_are_each_steps_own_gradient_and_add_up_to_the_weights(cell):
    study, trace = study_of(f"untrained-{cell}")
    expected = autograd(trace.run.network, trace.sequence.inputs[..., 0])
    each_step = np.concatenate([expected[w] for w in ("w_x", "w_h") if w in expected], axis=2)
    (terms,) = study.terms
    np.testing.assert_allclose(terms.sizes, log10_norms(each_step), atol=1e-9)
    inputs, *recurrent = terms.matrices
    total = np.hstack([inputs, np.vstack(recurrent)]) if recurrent else inputs
    np.testing.assert_allclose(total * 10**terms.scale, each_step.sum(axis=0), atol=1e-10)


@pytest.mark.parametrize("limit", [1e-3, 1e3])
def test_clipping_matches(limit):
    study, _ = study_of("agreement-lstm", random_steps=20)
    trial, terms = study.problem, study.clipped
    expected = autograd(trial.network(study.designs[0], 0), trial.batch(1)[..., 0])
    weights = [torch.zeros(expected[w].shape[1:], dtype=torch.float64) for w in ("w_x", "w_h")]
    for weight, name in zip(weights, ("w_x", "w_h"), strict=True):
        weight.grad = torch.tensor(expected[name].sum(axis=0))
    before = torch.nn.utils.clip_grad_norm_(weights, limit)
    after = torch.cat([weight.grad.ravel() for weight in weights]).norm()
    assert 10**terms.total == pytest.approx(float(before))
    assert 10 ** terms.clipping(limit) == pytest.approx(float(after / before))


@pytest.mark.parametrize(("name", "row"), [("rnn", 0), ("lstm", 2), ("simplified", 2)])
def test_the_written_out_terms_and_factors_match(name, row):
    example = three_steps(name)
    network = Network(((example.cell,),))
    expected = autograd(network, np.reshape(INPUTS, (3, 1)))
    by_weight, by_memory = expected["w_x"][::-1, row, 0], expected["memory"][::-1, 0]
    assert [term.value for term in example.terms] == pytest.approx(by_weight)
    assert example.total == pytest.approx(by_weight.sum())
    assert example.terms[2].factors == pytest.approx(by_memory[1:] / by_memory[:-1])
