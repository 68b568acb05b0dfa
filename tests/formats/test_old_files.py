"""Files that users have saved must go on giving their numbers. Never write these anew."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from lstmsim import load
from lstmsim.formats.model_file import same_model
from lstmsim.session.experiment import read_experiment, save_experiment
from lstmsim.session.simulation import simulate
from lstmsim.tasks.recipe import Recipe

FIXTURES = Path(__file__).parents[1] / "fixtures"


def test_a_model_of_format_1_gives_its_numbers():
    prediction = load(FIXTURES / "format-1.safetensors").run("cab").prediction(2)
    assert prediction["a"] == pytest.approx(0.30859250739407834, rel=1e-12)
    assert prediction[" "] == pytest.approx(0.2090217802320788, rel=1e-12)


def test_an_experiment_of_format_1_gives_its_numbers():
    found = read_experiment(FIXTURES / "format-1.lstmsim")
    state, library, race = found.state, found.library, found.race(found.race_on_show)
    sums = [run.trace.prediction(2)[0] for run in simulate(state, library).runs]
    assert sums == pytest.approx([0.44013823650601824, 0.621135171235149], rel=1e-12)
    assert (state.step, len(state.changes), len(found.sweep(2).trials)) == (2, 4, 1)
    assert race.history.lanes[0].points[-1].loss == 0.5222764015197754
    assert race.models[-1][0] is library["adder"]
    assert not found.unsaved


def test_an_experiment_of_format_1_is_saved_whole_in_the_present_format(tmp_path):
    old = read_experiment(FIXTURES / "format-1.lstmsim")
    save_experiment(old, tmp_path / "new.lstmsim")
    new = read_experiment(tmp_path / "new.lstmsim")
    assert (new.state, new.sweep(2)) == (old.state, old.sweep(2))
    assert new.race(1).history == old.race(1).history
    assert all(map(same_model, sum(new.race(1).models, ()), sum(old.race(1).models, ())))


def test_a_race_of_format_1_on_the_users_table_opens_without_that_table():
    found = read_experiment(FIXTURES / "format-1-own-table.lstmsim")
    race, data = found.race(1), found.state.race.data
    assert (data.path, data.columns, data.time) == ("sales.csv", ("sales", "shops"), "year")
    assert race.history.lanes[0].points[-1].loss == 1.3331106901168823
    assert race.models[-1][0].run(found.state.text).prediction(1) == pytest.approx(
        [102.432873921176]
    )
    assert not race.can_go_on(replace(found.state.race, recipe=Recipe(updates=20)))


def test_a_head_on_final_states_of_format_1_gives_its_numbers():
    trace = load(FIXTURES / "format-1-final-states.safetensors").run("1 -2 0.5")
    assert trace.prediction(1) is None
    assert trace.prediction(2) == pytest.approx([-0.5289538941049555], rel=1e-12)
