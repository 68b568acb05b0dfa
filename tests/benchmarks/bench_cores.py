"""A race of three character models in the window, on two cores against one. Linux only.

It goes by the clock, so the machine must be idle: `xvfb-run -a python bench_cores.py`.
"""

import os
import statistics
import sys
import time

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from timing import report

from lstmsim.formats.model_file import same_model
from lstmsim.state import State
from lstmsim.tasks.english import EXAMPLES
from lstmsim.tasks.own_data import OwnData
from lstmsim.tasks.own_text import OwnText
from lstmsim.training.race_settings import RaceSettings
from lstmsim_ui.core import worker
from lstmsim_ui.core.preferences import Preferences
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.shell.application import start_application
from lstmsim_ui.shell.features import FEATURES
from lstmsim_ui.shell.window import Window
from lstmsim_ui.train.trainer import Trainer

UNITS, UPDATES = 128, int(sys.argv[1]) if sys.argv[1:] else 200
TASK, DATA = OwnText("\n".join(each.text for each in EXAMPLES) * 500), OwnData("text.txt")


def prepared(trainer, updates):
    """The RNN, the LSTM and the GRU, on batches of 32 sequences of 128 characters."""
    settings = RaceSettings().on(TASK, DATA)
    racers = tuple(replace(design, units=UNITS) for design in settings.racers)
    recipe = replace(settings.recipe, updates=updates, batch=32, gap=128)
    trainer.show(None, replace(settings, racers=racers, recipe=recipe), TASK)
    worker.settle()


def race_on(cores, trainer):
    """The seconds from Start to the end, with the helpers' start and the drawing in them."""
    os.sched_setaffinity(0, cores)  # threads and processes that start later inherit it
    prepared(trainer, UPDATES)
    start = time.perf_counter()
    trainer.start()
    worker.settle()
    return time.perf_counter() - start, trainer.outcome.models[-1]


def step_time(app, window):
    times = []
    for key in ([Qt.Key.Key_Right] * 8 + [Qt.Key.Key_Left] * 8) * 4:
        time.sleep(0.05)
        start = time.perf_counter()
        QTest.keyClick(window, key)
        app.processEvents()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main():
    app, workspace = start_application(), Workspace(State(view="train"))
    window = Window(workspace, Preferences("light", "en"), FEATURES, (1600, 900))
    window.show()
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    trainer, cores = workspace.service(Trainer), sorted(os.sched_getaffinity(0))
    (one, models), (two, others) = (race_on(cores[:count], trainer) for count in (1, 2))
    assert all(map(same_model, models, others))
    prepared(trainer, 10**6)
    workspace.update(view="step", step=1)
    worker.settle()
    idle = step_time(app, window)
    trainer.start()
    busy = step_time(app, window)
    assert trainer.running
    trainer.pause()
    worker.settle()
    return [
        report("Three character models on two cores, against one", two, one, faster_by=1.4),
        report("A step meanwhile, against idle", busy, idle, at_most=2),
    ]


if __name__ == "__main__":
    sys.exit(not all(main()))
