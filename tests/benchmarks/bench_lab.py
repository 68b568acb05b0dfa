"""What dragging a slider costs: three curves × 30 seeds × 100 steps, against loops in PyTorch."""

import sys

import torch
from timing import best_times, report

from lstmsim.design import Design
from lstmsim.lab.ensembles import RANDOM_WIDTH, Problem, seed_curves

SEEDS, STEPS, UNITS = 30, 100, 32
CELLS = {"rnn": torch.nn.RNNCell, "lstm": torch.nn.LSTMCell, "gru": torch.nn.GRUCell}


def batched():
    seed_curves.cache_clear()
    for cell in CELLS:
        (curve,) = seed_curves(Design(cell, UNITS), Problem(STEPS), SEEDS)
        curve = curve.relative()
        assert curve.sizes.shape == (STEPS, SEEDS)
        yield curve.median, curve.band


def looped_in_pytorch():
    for name, kind in CELLS.items():
        sizes = []
        for seed in range(SEEDS):
            torch.manual_seed(seed)
            # Nothing is spent on the weights' gradients, which the curves do not need.
            cell = kind(RANDOM_WIDTH, UNITS, dtype=torch.float64).requires_grad_(False)
            start = torch.zeros(1, UNITS, dtype=torch.float64, requires_grad=True)
            state, memories = (start, start) if name == "lstm" else start, []
            for x in torch.randn(STEPS, 1, RANDOM_WIDTH, dtype=torch.float64):
                state = cell(x, state)
                memories.append(state[1] if name == "lstm" else state)
            loss = (state[0] if name == "lstm" else state).sum()
            sizes.append(torch.cat(torch.autograd.grad(loss, memories)).norm(dim=1).log10())
        sizes = torch.stack(sizes)
        yield (sizes - sizes[:, -1:]).quantile(torch.tensor([0.1, 0.5, 0.9]).double(), dim=0)


if __name__ == "__main__":
    torch.set_num_threads(1)
    ours, peer = best_times(lambda: list(batched()), lambda: list(looped_in_pytorch()))
    sys.exit(not report("3 curves × 30 seeds × 100 steps, 32 units", ours, peer, faster_by=10))
