"""Typing, writing and stepping with english-lstm. Run it as bench_window.py is run."""

import sys
import time

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from threadpoolctl import threadpool_limits
from timing import best_times, report

import lstmsim
from lstmsim.state import State
from lstmsim.tasks.english import EXAMPLES
from lstmsim.what_if.influence import REACH
from lstmsim_ui.core import worker
from lstmsim_ui.core.preferences import Preferences
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.shell.application import start_application
from lstmsim_ui.shell.features import FEATURES
from lstmsim_ui.shell.window import Window

SIZE, REPEATS = (1600, 900), 3
TYPED = " and then she went"
PROSE = " ".join(example.text for example in EXAMPLES[:5]) + " "


def english(characters, view="predict"):
    text = (PROSE * (characters // len(PROSE) + 1))[:characters]
    return State(view=view, model="english-lstm", text=text, step=characters)


def type_at_the_end(window):
    window.text_box.setFocus()
    window.text_box.end(False)
    return [(window.text_box, character) for character in TYPED]


def type_in_the_middle(window):
    keys = type_at_the_end(window)
    window.text_box.setCursorPosition(len(window.text_box.text()) // 2)
    return keys


def draw_tokens(window):
    window.focus_player()
    return [(window, Qt.Key.Key_D)] * 30


def step_back(window):
    window.focus_player()
    return [(window, Qt.Key.Key_Left)] * 48


def key_times(action, *states, clock=time.process_time):
    """For each state, the CPU time of one key with its repaint. The windows take turns."""
    windows = [Window(Workspace(s), Preferences("light", "en"), FEATURES, SIZE) for s in states]
    best = [float("inf")] * len(states)
    for _ in range(REPEATS):
        for index, (window, state) in enumerate(zip(windows, states, strict=True)):
            window.show()
            window.activateWindow()
            assert QTest.qWaitForWindowActive(window)
            window.workspace.restore(state)
            keys = action(window)
            worker.settle()
            start = clock()
            for widget, key in keys:
                QTest.keyClick(widget, key)
                worker.settle()
            best[index] = min(best[index], (clock() - start) / len(keys))
            moved = len(window.workspace.state.text) - len(state.text)
            assert len(keys) == (moved or state.step - window.workspace.state.step)
            window.hide()
    return best


def influence_is_quicker_than_plain_runs():
    trace = lstmsim.load("english-lstm").run(english(2000).text)
    shorter = trace.sequence.until(len(trace) - 1)
    jobs = lambda: lstmsim.influence(trace), lambda: trace.model.run(shorter)
    ours, one_run = best_times(*jobs, repeats=3)
    name = f"influence at 2,000 characters, against {REACH} plain runs"
    return report(name, ours, REACH * one_run, faster_by=10)


if __name__ == "__main__":
    app, met = start_application(), []
    threadpool_limits(1)
    for view in ("predict", "step"):
        times = key_times(type_at_the_end, english(2000, view), State(view=view, step=10))
        name = f"{view}: a typed character at 2,000, against the opening sentence"
        met.append(report(name, *times, at_most=3))
    # Every gradient is new after an edit. Another thread computes them.
    both = english(2000, "gradients"), State(view="gradients", step=10)
    times = key_times(type_at_the_end, *both, clock=time.thread_time)
    met.append(report("gradients: the same, on the window's thread", *times, at_most=3))
    middle, end = (key_times(a, english(2000))[0] for a in (type_in_the_middle, type_at_the_end))
    print(f"       typed in the middle: {middle * 1e3:.1f} ms, against {end * 1e3:.1f} at the end")
    times = key_times(draw_tokens, english(2000), english(50))
    met.append(report("a drawn token at 2,000 characters, against 50", *times, at_most=1.5))
    for view in ("predict", "step"):
        times = key_times(step_back, english(10_000, view), english(50, view))
        met.append(report(f"{view}: a step at 10,000 characters, against 50", *times, at_most=1.5))
    met.append(influence_is_quicker_than_plain_runs())
    sys.exit(not all(met))
