"""`lstmsim.show`, which opens the window from a program."""

import numpy as np
import pytest

import lstmsim
from lstmsim.session.experiment import read_experiment, save_experiment
from lstmsim.session.simulation import simulate
from lstmsim.window import document_for


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("untrained-lstm:reads=numbers,inputs=2", np.random.default_rng(0).normal(size=(4, 2))),
        ("english-lstm", list("It was")),
        ("agreement-gru", [5, 6, 7]),
    ],
)
def test_the_window_gets_the_very_numbers_that_the_program_has(name, given, tmp_path):
    model = lstmsim.load(name)
    save_experiment(document_for(model, given, "step"), tmp_path / "e.lstmsim")
    opened = read_experiment(tmp_path / "e.lstmsim")
    shown = simulate(opened.state, opened.library).trace
    assert np.array_equal(shown.run.top, model.run(given).run.top)


def test_show_returns_while_the_window_is_open(monkeypatch, tmp_path):
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    process = lstmsim.show("agreement-lstm", "The cats")
    try:
        assert process.poll() is None
    finally:
        process.kill()
        process.wait()
