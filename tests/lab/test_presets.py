"""Each caption claims something in words. These tests hold the words against the numbers."""

from functools import cache

import numpy as np
import pytest
from msgspec.structs import replace

import lstmsim
from lstmsim.design import Design
from lstmsim.lab.comparison import compare
from lstmsim.lab.ensembles import Problem, run_seeds, seed_curves
from lstmsim.lab.presets import PRESETS, settings_of
from lstmsim.lab.study import Study
from lstmsim.support.language import from_log10
from lstmsim.tasks.agreement.info import AgreementInfo

TEXT = "The cats, which already ate the fish, were full."


@cache
def study_of(lab):
    return Study(
        compare({name: lstmsim.load(name).run(TEXT) for name in AgreementInfo.compared}, lab), lab
    )


def left_after_100_steps(name):
    study = study_of(settings_of(name))
    assert all(curve.distance == 100 for curve in study.untrained)
    return [curve.median[0] for curve in study.untrained]


@pytest.mark.parametrize("name", [name for name in PRESETS if PRESETS[name].curves])
def test_a_caption_quotes_its_first_curve(name):
    study = study_of(settings_of(name))
    size = study.untrained[0].median[0]
    assert from_log10(size) in study.caption
    assert ("{factor1}" in PRESETS[name].caption) == (f"{10 ** (size / 100):.2f}" in study.caption)


def test_the_rnn_vanishes_and_orthogonal_weights_only_slow_the_fall():
    default, orthogonal = left_after_100_steps("rnn-vanishes")
    assert default < orthogonal - 10
    assert orthogonal < -5


def test_the_rnn_explodes_with_every_eigenvalue_three_times_as_large():
    assert left_after_100_steps("rnn-explodes")[0] > 6
    spectrum = study_of(settings_of("rnn-explodes")).spectrum
    np.testing.assert_allclose(np.abs(spectrum.eigenvalues["hidden_state"]), 3)
    assert spectrum.outside == len(spectrum) == 32


def test_the_lstm_vanishes_with_its_gates_about_half_open():
    assert max(left_after_100_steps("lstm-vanishes")) < -15
    run = run_seeds(PRESETS["lstm-vanishes"].curves[0], Problem(101), 5).flow.layers[0].run
    assert run.now().forget_gate.mean() == pytest.approx(0.5, abs=0.02)


def test_the_more_open_the_forget_gate_the_more_survives():
    three, one, zero = left_after_100_steps("open-forget-gate")
    assert [design.forget_bias for design in PRESETS["open-forget-gate"].curves] == [3, 1, 0]
    assert zero + 5 < one < three - 5
    assert three > -3


def test_the_lstm_explodes_too():
    assert left_after_100_steps("lstm-explodes")[0] > 6


def test_the_simplified_cell_loses_more_than_an_lstm_and_more_than_its_gates_explain():
    simplified, lstm = left_after_100_steps("simplified-vanishes")
    assert simplified < lstm - 3
    curves = study_of(replace(settings_of("simplified-vanishes"), direct=True)).untrained
    gates_alone = [curve.median[0] for curve in curves if curve.kind == "direct"]
    assert simplified + 3 < min(gates_alone) and max(gates_alone) < lstm - 1


def test_before_and_after_quotes_both_curves_of_each_model_at_the_subject():
    study = study_of(settings_of("before-and-after"))
    assert "“cats”" in study.caption
    for after in study.chosen:
        before = next(curve for curve in study.untrained if curve.cell == after.cell)
        sizes = from_log10(before.median[1]), from_log10(after.median[1])
        assert f"{after.name} {sizes[0]} before training and {sizes[1]} after" in study.caption


@pytest.mark.parametrize(
    "change",
    [{"relative": False}, {"random_steps": 50}, {"page": "backward"}, {"curves": (Design("gru"),)}],
)
def test_a_caption_goes_when_what_it_speaks_of_changes(change):
    assert study_of(replace(settings_of("rnn-vanishes"), **change)).caption == ""


def orthogonal(cell, gain):
    return Design(cell, 32, initialisation="orthogonal", gain=gain)


# Measured in PyTorch, with other seeds and inputs. The digits move with the input's width.
@pytest.mark.parametrize(
    ("design", "expected", "within"),
    [
        (Design("rnn", 32), -29.9, 4),
        (orthogonal("rnn", 0.5), -36.6, 3),
        (orthogonal("rnn", 1), -10.6, 3),
        (orthogonal("rnn", 1.5), -0.2, 1.5),
        (orthogonal("rnn", 3), 10.5, 1.5),
        (Design("lstm", 32, forget_bias=0), -21.2, 1),
        (Design("lstm", 32, forget_bias=1), -8.8, 0.5),
        (Design("lstm", 32, forget_bias=3), -1.5, 0.3),
        (Design("lstm", 32, forget_bias=5), -0.9, 0.3),
        (orthogonal("lstm", 8), 10.6, 1),
        (Design("gru", 32, forget_bias=0), -20.1, 1),
        (Design("gru", 32, forget_bias=3), -1.9, 0.3),
    ],
)
def test_what_is_left_100_steps_back_follows_the_known_pattern(design, expected, within):
    (curve,) = seed_curves(design, Problem(101), 50, "hidden")
    assert curve.relative().median[0] == pytest.approx(expected, abs=within)
