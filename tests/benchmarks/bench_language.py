"""An update of a character LSTM against PyTorch's: batch 32, 128 steps, 128 units, one thread."""

import sys

import numpy as np
import torch
from timing import best_times, report

from lstmsim.design import Design
from lstmsim.tasks.own_text import OwnText
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.loop import Learner

UNITS, SYMBOLS, RECIPE = 128, 85, Recipe(batch=32, gap=128)


def pytorch_update(task, batch):
    """The same work in PyTorch: forward, loss, backward, clipping and Adam."""
    size, width = len(task.reader.tokens), task.embedding_width
    inputs, targets = torch.tensor(batch.inputs), torch.tensor(batch.targets).long().ravel()
    parts = (
        torch.nn.Embedding(size, width),
        torch.nn.LSTM(width, UNITS),
        torch.nn.Linear(UNITS, size),
    )
    embedding, lstm, head = parts
    weights = [tensor for part in parts for tensor in part.parameters()]
    optimizer = torch.optim.Adam(weights, RECIPE.learning_rate)

    def update():
        torch.set_flush_denormal(True)  # or vanished gradients would slow PyTorch down
        optimizer.zero_grad()
        logits = head(lstm(embedding(inputs))[0])
        torch.nn.functional.cross_entropy(logits.flatten(0, 1), targets).backward()
        torch.nn.utils.clip_grad_norm_(weights, RECIPE.clip)
        optimizer.step()
        torch.set_flush_denormal(False)

    return update


def update_speed():
    symbols = np.random.default_rng(0).integers(SYMBOLS, size=50_000)
    task = OwnText("".join(chr(ord(" ") + symbol) for symbol in symbols))
    batch, learner = task.batch_at(RECIPE, 0), Learner(task, Design("lstm", UNITS), RECIPE)
    ours, peer = best_times(lambda: learner.learn(batch), pytorch_update(task, batch))
    return report("Character LSTM update against PyTorch", ours, peer)


if __name__ == "__main__":
    sys.exit(not update_speed())
