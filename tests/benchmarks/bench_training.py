"""A training update against PyTorch's, and a race's memory over a long run."""

import sys
import tracemalloc

import torch
from msgspec.structs import replace
from timing import best_times, report

from lstmsim.design import Design
from lstmsim.race import Race, RaceSettings
from lstmsim.recipe import Recipe
from lstmsim.tasks import TASKS
from lstmsim.training import Learner, batch_at

UNITS, RECIPE = 32, Recipe(batch=32, gap=50)
TARGETS = {"lstm": 1.2, "gru": 0.5, "rnn": 0.5}
UPDATES_TIMED = 5


def pytorch_update(cell, task, batch):
    """The same work in PyTorch: forward, loss, backward, clipping and Adam."""
    inputs = torch.tensor(batch.inputs.swapaxes(1, 2), dtype=torch.float32).contiguous()
    targets = torch.tensor(batch.targets[0].T, dtype=torch.float32)
    rnn, head = getattr(torch.nn, cell.upper())(task.reader.width, UNITS), torch.nn.Linear(UNITS, 1)
    weights = [*rnn.parameters(), *head.parameters()]
    optimizer = torch.optim.Adam(weights, RECIPE.learning_rate)

    def update():
        torch.set_flush_denormal(True)  # or vanished gradients would slow PyTorch down
        optimizer.zero_grad()
        torch.nn.functional.mse_loss(head(rnn(inputs)[0][-1]), targets).backward()
        torch.nn.utils.clip_grad_norm_(weights, RECIPE.clip)
        optimizer.step()
        torch.set_flush_denormal(False)

    return update


def update_speed(cell):
    task = TASKS["adding"]
    batch, learner = batch_at(task, RECIPE, 0), Learner(task, Design(cell, UNITS), RECIPE)
    peer_update = pytorch_update(cell, task, batch)
    ours, peer = best_times(
        lambda: [learner.learn(batch) for _ in range(UPDATES_TIMED)],
        lambda: [peer_update() for _ in range(UPDATES_TIMED)],
    )
    name = f"{cell.upper()} update against PyTorch"
    return report(name, ours / UPDATES_TIMED, peer / UPDATES_TIMED, at_most=TARGETS[cell])


def peak_memory(updates):
    settings = RaceSettings()
    settings = replace(settings, recipe=replace(settings.recipe, updates=updates))
    tracemalloc.start()
    race = Race(TASKS[settings.task], settings)
    while not race.finished:
        race.advance()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def flat_memory():
    usual = RaceSettings().recipe.updates
    peak_memory(1)  # what is loaded on first use would flatter the longer run
    short, long = peak_memory(usual), peak_memory(10 * usual)
    return report("Peak memory of a race ten times as long", long, short, at_most=1.1, unit="MB")


if __name__ == "__main__":
    results = [*(update_speed(cell) for cell in TARGETS), flat_memory()]
    sys.exit(not all(results))
