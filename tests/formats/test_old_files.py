"""Files that users have saved must go on giving their numbers. Never write these anew."""

from pathlib import Path

import pytest

from lstmsim import load
from lstmsim.session.experiment import read_experiment
from lstmsim.session.library import Library
from lstmsim.session.model_bundle import unpack
from lstmsim.session.simulation import simulate

FIXTURES = Path(__file__).parents[1] / "fixtures"


def test_a_model_of_format_1_gives_its_numbers():
    prediction = load(FIXTURES / "format-1.safetensors").run("cab").prediction(2)
    assert prediction["a"] == pytest.approx(0.30859250739407834, rel=1e-12)
    assert prediction[" "] == pytest.approx(0.2090217802320788, rel=1e-12)


def test_an_experiment_of_format_1_gives_its_numbers():
    found, library = read_experiment(FIXTURES / "format-1.lstmsim"), Library()
    state, _ = unpack(found.state, found.models, library)
    sums = [run.trace.prediction(2)[0] for run in simulate(state, library).runs]
    assert sums == pytest.approx([0.44013823650601824, 0.621135171235149], rel=1e-12)
    assert (state.step, len(state.changes), len(found.sweep.trials)) == (2, 4, 1)
    assert found.race.history.lanes[0].points[-1].loss == 0.5222764015197754
    assert found.race.models[-1][0] is found.models["adder"]
