"""An update against PyTorch's, a race's memory over a long run, and stepping during a race.

Run it on a real display: `xvfb-run -a python bench_training.py`.
"""

import statistics
import sys
import time
import tracemalloc

import torch
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from timing import best_times, report

from lstmsim.design import Design
from lstmsim.state import State
from lstmsim.tasks import TASKS
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.loop import Learner
from lstmsim.training.race import Race
from lstmsim.training.race_settings import RaceSettings
from lstmsim_ui.core import worker
from lstmsim_ui.core.preferences import Preferences
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.shell.application import start_application
from lstmsim_ui.shell.features import FEATURES
from lstmsim_ui.shell.window import Window
from lstmsim_ui.train.trainer import Trainer

UNITS, RECIPE = 32, Recipe(batch=32, gap=50)
TARGETS = {"lstm": 1.7, "gru": 0.7, "rnn": 0.7}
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
    batch, learner = task.batch_at(RECIPE, 0), Learner(task, Design(cell, UNITS), RECIPE)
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


def stepping_while_training():
    """The median time on the clock from a key to the painted window, at twenty keys a second."""
    app, endless = start_application(), RaceSettings(recipe=Recipe(updates=10**7))
    workspace = Workspace(State(view="train", race=endless))
    window = Window(workspace, Preferences("light", "en"), FEATURES, (1600, 900))
    window.show()
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    trainer, times = workspace.service(Trainer), {False: [], True: []}
    workspace.update(view="step", step=1)
    for training in [False, True] * 4:
        worker.settle()
        if training:
            trainer.start()
        for key in [Qt.Key.Key_Right] * 10 + [Qt.Key.Key_Left] * 10:
            time.sleep(0.05)
            step, start = workspace.state.step, time.perf_counter()
            QTest.keyClick(window, key)
            app.processEvents()
            times[training].append(time.perf_counter() - start)
            assert workspace.state.step != step
        trainer.pause()
    worker.settle()
    assert trainer.progress.updates > 100
    busy, idle = (statistics.median(times[training]) for training in (True, False))
    return report("A step while a race runs, against idle", busy, idle, at_most=2)


if __name__ == "__main__":
    results = [*(update_speed(cell) for cell in TARGETS), flat_memory(), stepping_while_training()]
    sys.exit(not all(results))
