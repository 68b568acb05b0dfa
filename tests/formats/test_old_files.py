"""Files that users have saved must go on giving their numbers. Never write these anew."""

import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from lstmsim import load, save
from lstmsim.formats.model_file import same_model
from lstmsim.formats.pytorch_export import export_for_pytorch
from lstmsim.session.experiment import read_experiment, save_experiment
from lstmsim.session.race_data import data_of
from lstmsim.session.simulation import simulate
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.race import Race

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


def test_a_model_of_format_2_gives_its_numbers_through_its_tokenizer_padding_and_chain():
    trace = load(FIXTURES / "format-2.safetensors").run("Not a very good film!")
    assert trace.sequence.read_as == ("not", "very", "good", "film")
    assert trace.prediction(3)["negative"] == pytest.approx(0.5385840805409392, rel=1e-12)


def test_an_experiment_of_format_2_keeps_its_models_their_changes_and_the_view():
    found = read_experiment(FIXTURES / "format-2.lstmsim")
    state, library = found.state, found.library
    prediction = simulate(state, library).trace.prediction(2)
    assert prediction["c"] == pytest.approx(0.5007257295905163, rel=1e-9)
    assert library["by hand"].about.targets == ("c", None, "a")
    assert (library.label("reviews"), len(found.changes_of("reviews"))) == ("Film reviews", 1)
    assert (state.written, state.network.rate, state.predict.horizon) == (((4, 5),), 0.5, 6)
    assert not found.unsaved


@pytest.mark.parametrize(
    ("number", "kind", "loss"),
    [(1, "series", 0.53154), (2, "text", 2.49349), (3, "text", 2.0712), (4, "labelled", 0.68604)],
)
def test_the_races_of_format_2_resume_without_their_files(number, kind, loss):
    saved = read_experiment(FIXTURES / "format-2.lstmsim").race(number)
    settings = saved.history.settings
    assert settings.data.kind == kind
    assert saved.history.lanes[0].points[-1].loss == pytest.approx(loss, abs=1e-5)
    race = Race(saved.task, settings, saved)
    held_out = race.learners[0].score(saved.task.validation(settings.recipe.gap))
    assert held_out.loss == pytest.approx(loss, abs=1e-4)
    race.steer(replace(settings, recipe=replace(settings.recipe, updates=10)))
    while not race.finished:
        race.advance()
    assert race.learners[0].updates == 10


def test_an_experiment_of_format_2_keeps_its_data_when_it_is_saved_again(tmp_path):
    old = read_experiment(FIXTURES / "format-2.lstmsim")
    save_experiment(old, tmp_path / "new.lstmsim")
    save_experiment(read_experiment(tmp_path / "new.lstmsim"), tmp_path / "newer.lstmsim")
    new = read_experiment(tmp_path / "newer.lstmsim")
    assert new.state == old.state and len(new.own_data()) == 4
    for number, race in old.races().items():
        np.testing.assert_equal(data_of(new.race(number).task), data_of(race.task))
        assert new.race(number).task.reader == race.models[0][0].reader


@pytest.mark.parametrize(
    ("name", "number", "quote", "write"),
    [
        ("format-1-own-table", 1, "[90.41, 2] [92.43, 1] [101.41, 0]", export_for_pytorch),
        ("format-2", 1, "51.5 56.1 59.1 60", save),
        ("format-2", 2, "the cat sat on the mat. the cat sat on t", save),
        ("format-2", 3, "anna", save),
        ("format-2", 4, "good not film 5", save),
    ],
)
def test_an_old_model_opens_with_its_example_and_is_written_without(
    tmp_path, name, number, quote, write
):
    old = read_experiment(FIXTURES / f"{name}.lstmsim").race(number).models[-1][0]
    assert old.about.example == quote
    write(old, path := tmp_path / "new.safetensors")
    assert not re.search(rf"{re.escape(quote)}|\.csv|\.txt".encode(), path.read_bytes())
    new = load(path)
    assert new.run(quote).to_json() == old.run(quote).to_json()
    assert not new.run(new.about.example).sequence.unknown


def test_an_experiment_of_format_3_holds_one_races_data_and_finds_the_others(tmp_path):
    path = Path(shutil.copy(FIXTURES / "format-3.lstmsim", tmp_path))
    alone = read_experiment(path)
    assert alone.race(1).missing_file.path == "data/sales.csv"
    assert alone.race(2).task.text.startswith("one cat") and alone.included[alone.race(2).task]
    assert alone.state.text == alone.library["forecaster"].about.example
    (tmp_path / "sales.csv").write_bytes(b"sales\n" + b"1\n4\n2\n8\n" * 10)
    found = read_experiment(path)
    assert found.state.text == "1 4 2 8" and not found.unsaved
    assert simulate(found.state, found.library).trace.prediction(3) == pytest.approx(
        [4.200035909622451]
    )
    for saved in found.races().values():
        race = Race(saved.task, saved.history.settings, saved)
        race.advance()
        assert race.learners[0].updates == 3


def test_a_model_of_format_3_gives_what_it_gave():
    trace = load(FIXTURES / "format-3.safetensors").run("[0.5, 1] [0.25, 1]")
    assert trace.prediction(1) == pytest.approx([0.2815250464755285], rel=1e-12)
