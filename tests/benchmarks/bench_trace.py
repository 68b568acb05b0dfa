"""Traces and per-step gradients, against the loop that gives the same numbers in PyTorch."""

import sys
import tracemalloc

import numpy as np
import torch
from timing import best_times, report

import lstmsim
from lstmsim.design import Design
from lstmsim.model.flow import flow
from lstmsim.nn.stack import ensemble

UNITS, SEEDS = 32, 30


def torch_cell(network):
    layer = network.layers[0]
    cell = torch.nn.LSTMCell(layer.inputs, layer.units).double()
    names = {name: f"rnn.{name}_l0" for name in cell.state_dict()}
    cell.load_state_dict({n: torch.tensor(network.parameters()[ours]) for n, ours in names.items()})
    return cell


def torch_gradients(cell, inputs):
    """The gradient of the last hidden state's sum by each step's hidden state."""
    state, hidden = None, []
    for x in torch.tensor(inputs.mT):
        state = cell(x, state)
        state[0].retain_grad(), state[1].retain_grad()
        hidden.append(state[0])
    hidden[-1].sum().backward()
    return [h.grad for h in hidden]


def assert_same_curve(ours, gradients):
    theirs = torch.cat(gradients[-100:]).norm(dim=1).log10()
    np.testing.assert_allclose(ours[-100:], theirs, atol=1e-9)


def peak_memory(job):
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def one_sequence():
    model = lstmsim.load(f"untrained-lstm:units={UNITS},reads=numbers")
    numbers = np.random.default_rng(0).standard_normal(10_000)
    short, long = (model.read(" ".join(map(str, numbers[:n]))) for n in (1_000, 10_000))
    cell = torch_cell(model.precise)

    def curves(tokens=short):
        return lstmsim.gradients_of(model.run(tokens)).curves()

    assert_same_curve(curves()["log10_hidden"], torch_gradients(cell, short.inputs))
    times = best_times(curves, lambda: torch_gradients(cell, short.inputs))
    yield report("trace and gradients, 1,000 steps", *times, faster_by=4)
    times = best_times(lambda: curves(long), lambda: [curves() and 0 for _ in range(10)], repeats=5)
    yield report("time of 10,000 steps against 10 × 1,000", *times, at_most=1.3)
    sizes = peak_memory(lambda: curves(long)), 10 * peak_memory(curves)
    yield report("memory of 10,000 steps against 10 × 1,000", *sizes, at_most=1.1, unit="MB")


def many_seeds(units):
    members = [Design("lstm", units).build(seed, 1) for seed in range(SEEDS)]
    inputs = np.random.default_rng(0).standard_normal((100, 1, SEEDS))
    cells = [torch_cell(member) for member in members]

    def together():
        run = ensemble(members).run(inputs)
        d_top = np.zeros(run.top.shape)
        d_top[-1] = 1
        return flow(run, d_top).layers[0].log10("hidden_state")

    def looped():
        return [torch_gradients(cell, inputs[..., [k]]) for k, cell in enumerate(cells)]

    assert_same_curve(together()[:, -1], looped()[-1])
    times = best_times(together, looped, repeats=3)
    return report(f"{SEEDS} seeds, 100 steps, {units} units", *times, faster_by=10)


if __name__ == "__main__":
    sys.exit(not all([*one_sequence(), many_seeds(16), many_seeds(UNITS)]))
