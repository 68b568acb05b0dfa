"""How fast the window answers. Run it on a real display: `xvfb-run -a python bench_window.py`."""

import os
import subprocess
import sys
import time
from itertools import cycle

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from timing import best_times, report

from lstmsim.lab.settings import Lab
from lstmsim.state import NetworkPicture, State
from lstmsim_ui.core import worker
from lstmsim_ui.core.preferences import Preferences
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.shell.application import start_application
from lstmsim_ui.shell.features import FEATURES
from lstmsim_ui.shell.window import Window

SIZE, STEPS = (1600, 900), 48
SENTENCE = "The cats which already ate the fish were full ."  # ten tokens

# Both exit as soon as their first frame has been painted.
BARE = """
import os, pyqtgraph as pg
app = pg.mkQApp(); plot = pg.PlotWidget(); plot.plot([1, 2, 3]); plot.resize(1440, 810); plot.show()
pg.QtCore.QTimer.singleShot(0, lambda: (plot.viewport().repaint(), os._exit(0))); app.exec()
"""
OURS = """
import os
from PySide6.QtWidgets import QApplication
from lstmsim_ui.cli.main import main
def first_frame(app):
    app.processEvents(); [w.repaint() for w in app.topLevelWidgets()]; os._exit(0)
QApplication.exec = first_frame
main([])
"""


def stepper(tokens, model="agreement-lstm", view="step", page="curves", **fields):
    """STEPS presses of → in a real window, each followed by its paint. Page turns are included."""
    text = " ".join([SENTENCE] * (tokens // 10))
    workspace = Workspace(State(view=view, model=model, text=text, lab=Lab(page), **fields))
    window = Window(workspace, Preferences("light", "en"), FEATURES, SIZE)

    def press_keys():
        for _ in range(STEPS):
            QTest.keyClick(window, Qt.Key.Key_Right)
            app.processEvents()
        assert workspace.focus().step == first + STEPS

    def prepare():
        window.show()
        window.raise_()
        window.activateWindow()
        assert QTest.qWaitForWindowActive(window)
        workspace.update(step=first + 1)
        worker.settle()

    first = (tokens - STEPS) // 2
    return prepare, press_keys, window


def step_times(*steppers, repeats=7):
    best = [float("inf")] * len(steppers)
    for _ in range(repeats):
        for index, (prepare, press_keys, window) in enumerate(steppers):
            prepare()
            start = time.process_time()
            press_keys()
            best[index] = min(best[index], (time.process_time() - start) / STEPS)
            window.hide()
    return best


def plain_redraw(tokens):
    """The Step view's six heat maps and five curves, given their data anew at every step."""
    layer = Workspace(State(text=" ".join([SENTENCE] * (tokens // 10)))).focus().layer
    values = [np.array(layer[quantity.name]) for quantity in layer.cell.quantities]
    window, images, curves = pg.GraphicsLayoutWidget(size=(SIZE[0] // 2, SIZE[1] - 180)), [], []
    for row in range(6):
        images.append(pg.ImageItem())
        window.addPlot(row=row, col=0).addItem(images[-1])
    for row, count in ((6, 2), (7, 3)):
        plot = window.addPlot(row=row, col=0)
        curves += [plot.plot(pen=pg.mkPen("b", width=2), antialias=True) for _ in range(count)]
    cursors = cycle(range((tokens - STEPS) // 2, (tokens + STEPS) // 2))

    def redraw():
        for _ in range(STEPS):
            step = next(cursors)
            for image, each in zip(images, values, strict=True):
                image.setImage(each[:step].T, levels=(-1, 1))
            for curve, each in zip(curves, values, strict=False):
                curve.setData(each[:step, 0])
            app.processEvents()
            app.processEvents()  # pyqtgraph repaints on the turn after the change

    return lambda: (window.show(), QTest.qWaitForWindowExposed(window)), redraw, window


def start(script):
    cached = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # as after an install
    return lambda: subprocess.run([sys.executable, "-c", script], check=True, env=cached)


if __name__ == "__main__":
    ours, bare = best_times(start(OURS), start(BARE), repeats=7, clock=time.perf_counter)
    met = [report("start, against a bare window", ours, bare, at_most=1.7)]
    app = start_application()
    large = stepper(1000, "untrained-lstm:units=512,layers=2")
    short, middle, long, plain, large = step_times(
        stepper(50), stepper(1000), stepper(10_000), plain_redraw(1000), large
    )
    met += [
        report("a step at 10,000 tokens, against 50", long, short, at_most=1.5),
        report("a step at 1,000 tokens, against setData", middle, plain, at_most=0.5),
        report("a step of 2 × 512 units, against 16", large, middle, at_most=2),
    ]
    for name, backward in (("Network", False), ("Network, backward", True)):
        fields = {"picture": "network", "network": NetworkPicture(backward=backward)}
        large = stepper(1000, "untrained-lstm:units=512,layers=2", **fields)
        sizes = (stepper(tokens, **fields) for tokens in (50, 1000, 10_000))
        short, middle, long, plain, large = step_times(*sizes, plain_redraw(1000), large, repeats=3)
        met += [
            report(f"{name}: 10,000 tokens against 50", long, short, at_most=1.5),
            report(f"{name}: 1,000 tokens against setData", middle, plain, at_most=0.5),
            report(f"{name}: 2 × 512 units against 16", large, middle, at_most=2),
        ]
    for page in ("curves", "backward", "weights"):
        times = step_times(*(stepper(n, view="gradients", page=page) for n in (10_000, 50)))
        met.append(report(f"Gradients, {page}: 10,000 tokens against 50", *times, at_most=1.5))
    sys.exit(not all(met))
