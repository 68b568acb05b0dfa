import sys
import threading

import numpy as np
import pytest
from PySide6.QtCore import QObject
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QMessageBox,
    QScrollBar,
    QWidget,
)

from lstmsim import Model
from lstmsim.support.cancellation import pause
from lstmsim.support.errors import InputError
from lstmsim.what_if.interventions import SetWeight
from lstmsim_ui.core import worker
from lstmsim_ui.core.preferences import load_preferences
from lstmsim_ui.shell.application import show_unexpected
from lstmsim_ui.shell.views import VIEWS
from lstmsim_ui.widgets import theme


def test_presenter_mode_is_driven_by_a_clicker(app):
    scale = theme.look().scale
    app.press("F5")
    assert app.window.isFullScreen() and not app.window.page.top_bar.isVisible()
    assert theme.look().presenting and theme.stroke(1) > theme.look().scale
    app.press("PgDown", "PgDown", "PgUp")
    assert app.focus.step == 2
    app.press("B")
    assert app.window.grab().toImage().pixelColor(300, 300) == QColor("black")
    app.press("PgDown")
    assert app.focus.step == 2
    app.press("Esc")
    app.qtbot.waitUntil(lambda: theme.look().scale == scale)
    assert not app.window.isFullScreen()


def test_any_card_can_fill_the_window(app):
    for name in app.window.view.panel_names():
        app.press("F")
        assert [card.name for card in app.window.page.visible_panels()] == [name]
        assert app.find(name).width() == app.window.view.width()
    app.press("Esc")
    assert len(app.window.page.visible_panels()) == 4


def test_the_look_is_remembered_and_the_work_survives_it(app):
    app.type("The dogs were")
    before = app.state
    app.press("Ctrl+D", "Ctrl+=", "N")
    stored = load_preferences()
    assert (stored.theme, stored.zoom, stored.notation) == ("dark", 1.1, "ng")
    assert app.window.grab().toImage().pixelColor(3, 400) == theme.colour("page")
    assert app.state == before
    app.press("Home")
    assert app.focus.step == 0


def test_no_key_has_two_commands_and_the_sheet_lists_each(app):
    keys = [key for command in app.window.commands.values() for key in command.keys]
    assert len(keys) == len(set(keys))
    app.press("F1")
    listed = {label.text() for label in app.find("shortcut_sheet").findChildren(QLabel)}
    assert {"Right", "Next step", "F5"} <= listed


@pytest.mark.parametrize("side", ["what-if", "model"])
@pytest.mark.parametrize("view", VIEWS)
def test_every_control_has_a_name(app, view, side):
    app.set(view=view, side=side)
    kinds = (QAbstractButton, QAbstractSlider, QAbstractSpinBox, QComboBox, QLineEdit)
    controls = [
        w for w in app.window.findChildren(QWidget) if w.isVisible() and isinstance(w, kinds)
    ]
    unnamed = [
        control
        for control in controls
        if not isinstance(control, QScrollBar)
        and not isinstance(control.parent(), kinds)
        and not control.accessibleName()
        and not (isinstance(control, QAbstractButton) and control.text())
    ]
    assert controls and not unnamed


def contrast(one, other):
    def luminance(colour):
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.getRgbF()
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    dark, light = sorted((luminance(one), luminance(other)))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("dark", [False, True])
def test_text_meets_wcag_aa(dark):
    theme.set_look(theme.Look(dark=dark))
    grounds = ("page", "card", "well")
    inks = set(theme.COLOURS) - {*grounds, "border", "faint", "on_accent", "negative", "positive"}
    pairs = [(theme.colour(ink), theme.colour(ground)) for ink in inks for ground in grounds]
    pairs += [(theme.colour("text"), theme.signed_tint(value)) for value in (-1, 1)]
    pairs += [(theme.colour(ink), theme.tint(ink, 0.08)) for ink in inks]
    pairs.append((theme.colour("on_accent"), theme.colour("accent")))
    assert [(a.name(), b.name()) for a, b in pairs if contrast(a, b) < 4.5] == []


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_shows_a_dialog_and_the_app_goes_on(app, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", show_unexpected)
    app.button("Play").clicked.connect(lambda: 1 / 0)
    app.click("Play")
    assert "ZeroDivisionError" in app.find("unexpected", QMessageBox).text()
    app.click("OK")
    app.click("Last step (End)")
    assert app.focus.step == 11


def test_a_job_abandons_stale_work_and_delivers_only_the_newest(application):
    owner, results, started = QObject(), [], threading.Event()
    job = worker.Job(owner)

    def endless():
        started.set()
        while True:
            pause()

    def refuse():
        raise InputError("no")

    job.start(endless, results.append)
    started.wait()
    job.start(lambda: "skipped", results.append)
    job.start(lambda: "newest", results.append)
    worker.settle()
    job.start(refuse, results.append, lambda error: results.append(str(error)))
    worker.settle()
    assert results == ["newest", "no"]


@pytest.mark.qt_no_exception_capture
def test_a_lack_of_memory_is_told_in_plain_words(app, monkeypatch):
    def greedy(*_, **__):
        return bytearray(2**60)

    monkeypatch.setattr(sys, "excepthook", show_unexpected)
    monkeypatch.setattr(Model, "run", greedy)
    for text in ("The cat", "The cat " * 1000):  # at once, and on a thread
        app.type(text)
        assert app.workspace.problem.startswith("The computer ran out of memory")
    app.button("Play").clicked.connect(greedy)
    app.click("Play")
    assert app.find("unexpected", QMessageBox).text() == app.workspace.problem


def test_an_output_layer_that_overflows_is_named_and_the_last_good_run_stays(app):
    app.set(model="hello-rnn", text="hello")
    app.set(changes=tuple(SetWeight("output_layer", "input", 1.7e308, 1, n) for n in (1, 2, 3)))
    assert "output layer overflows" in app.workspace.problem
    assert np.isfinite(app.workspace.simulation.trace.outputs()).all()
