import json
import math
import zipfile
from dataclasses import replace as with_fields

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from lstmsim import InputError, gradients_of, load, save
from lstmsim.design import Design
from lstmsim.formats import files
from lstmsim.lab.settings import Lab
from lstmsim.nn.operations import Dense
from lstmsim.session import experiment
from lstmsim.session.document import Document
from lstmsim.session.experiment import ChangedOnDisk, read_experiment, save_experiment
from lstmsim.session.library import Library
from lstmsim.session.simulation import simulate
from lstmsim.state import State
from lstmsim.tasks import TASKS
from lstmsim.tasks.own_data import OwnData
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.race import Race
from lstmsim.training.race_settings import RaceSettings
from lstmsim.training.sweep import SweepResult, SweepSettings, Trial
from lstmsim.what_if.interventions import Copy, Hold, SetWeight
from references import public_file

STATE = State(
    compare=("untrained-gru:units=3",),
    changes=(Hold("input_gate", 0.1, last=4), Copy(unit=2), SetWeight("candidate", "bias", 2, 1)),
    step=5,
    stage=2,
    lab=Lab(curves=(Design("rnn", gain=1.5),)),
)


def numbers(state, library):
    runs = simulate(state, library).runs
    return [(run.trace.to_json(), gradients_of(run.trace).loss) for run in runs]


@pytest.fixture
def path(tmp_path):
    save_experiment(Document(STATE), tmp_path / "a.lstmsim")
    return tmp_path / "a.lstmsim"


def reopened(path):
    found = read_experiment(path)
    return found.state, found.library


def rewrite(path, change):
    with zipfile.ZipFile(path) as archive:
        contents, weights = (archive.read(name) for name in archive.namelist())
    change(found := json.loads(contents))
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("experiment.json", json.dumps(found))
        archive.writestr("weights.safetensors", weights)


def test_an_experiment_reopens_to_the_same_state_and_numbers(path):
    state, library = reopened(path)
    assert state == STATE
    assert numbers(state, library) == numbers(STATE, Library())
    assert library.own_names() == []


@pytest.mark.parametrize("name", ["agreement-lstm", "untrained-gru:units=3"])
def test_a_built_in_model_that_has_changed_since_comes_from_the_file_under_a_new_name(path, name):
    now = load(name)
    then = with_fields(now, network=now.network.map(lambda weights: weights / 2))
    save_experiment(Document(State(model=name), Library({name: then})), path)
    state, library = reopened(path)
    assert simulate(state, library).trace.to_json() == then.run(state.text).to_json()
    assert library[name].run("a").to_json() == now.run("a").to_json()
    assert library.own_names() == [state.model]


def test_the_gradients_view_keeps_the_models_that_it_compared_unasked(path):
    library = Library({"agreement-rnn": load("textbook-lstm")})
    save_experiment(Document(State(view="gradients"), library), path)
    assert reopened(path)[0].compare == ("agreement-gru", "agreement-rnn (2)")


def test_models_from_files_travel_without_their_files_or_folders(path, tmp_path):
    sources = [tmp_path / folder / "m.safetensors" for folder in ("secret", "other")]
    for seed, source in enumerate(sources):
        source.parent.mkdir()
        save(load(f"untrained-rnn:seed={seed}"), source)
    state, library = State(model=str(sources[0]), compare=(str(sources[1]),)), Library()
    save_experiment(Document(state, library), path)
    for source in sources:
        source.unlink()
    assert numbers(*reopened(path)) == numbers(state, library)
    assert b"secret" not in zipfile.ZipFile(path).read("experiment.json")


def test_a_model_with_a_layer_in_front_of_its_cells_comes_back(path):
    model = load("agreement-lstm")
    width = model.network.embedding.shape[1]
    between = {0: (Dense(np.eye(width) / 2, np.ones(width)),)}
    model = with_fields(model, network=with_fields(model.network, between=between))
    document = Document(State(model="mine"), Library({"mine": model}))
    save_experiment(document, path)
    assert numbers(*reopened(path)) == numbers(document.state, document.library)


@pytest.mark.parametrize(
    "name",
    [
        "demand.keras",
        "vectorized.keras",
        "reviews.h5",
        "pooled.weights.h5",
        "two-way.weights.h5",
        "two-dense.onnx",
        "checkpoint.pt",
        "whole-module.pt",
    ],
)
def test_an_opened_model_comes_back_though_another_is_chosen(path, name):
    document = Document()
    model = document.library[str(public_file(f"../cases/models/{name}"))]
    save_experiment(document, path)
    back, text = read_experiment(path).library[name], model.examples[0].text
    assert back.run(text).to_json() == model.run(text).to_json()


def test_the_contrast_stays_when_the_examples_change(path):
    rewrite(path, lambda found: found.update(example_contrast="The dog was."))
    assert reopened(path)[0].contrast == "The dog was."


def test_a_race_and_a_sweep_come_back_with_every_checkpoint(path):
    settings = RaceSettings(recipe=Recipe(updates=20, gap=3, batch=2))
    race = Race(TASKS[settings.task], settings)
    while not race.finished:
        race.advance()
    outcome = race.outcome()
    first, *others = outcome.history.lanes
    blown = replace(first, points=(replace(first.points[0], loss=math.inf),))
    outcome = with_fields(outcome, history=replace(outcome.history, lanes=(blown, *others)))
    sweep = SweepResult(settings, SweepSettings(), (Trial(2, 0, (None, 10, 20)),))
    document = Document(STATE)
    document.record(outcome), document.record(sweep)
    save_experiment(document, path)
    found = read_experiment(path)
    assert (found.race(1).history, found.sweep(2)) == (outcome.history, sweep)
    for before, after in zip(sum(outcome.models, ()), sum(found.race(1).models, ()), strict=True):
        np.testing.assert_equal(after.network.parameters(), before.network.parameters())


def advanced(race, updates):
    while race.updates < updates and not race.finished:
        race.advance()
    race.measure()
    return race.outcome()


@pytest.mark.parametrize(
    ("name", "choices", "recipe"),
    [
        ("", {}, {"curriculum": True, "decay": True}),
        ("", {}, {"optimizer": "sgd", "truncate": 2}),
        ("song.txt", {}, {"carry": True}),
        ("song.txt", {"unit": "words"}, {}),
        ("song.txt", {"lines": True}, {}),
        ("sales.csv", {"columns": ("sales", "shops")}, {}),
    ],
)
def test_a_reopened_race_ends_with_the_weights_of_one_never_stopped(path, name, choices, recipe):
    data = None
    if name:
        rows = (f"{math.sin(n):.4f},{n % 3},secret{n}" for n in range(90))
        text = "\n".join(["sales,shops,buyer", *rows]) if "csv" in name else "猫 one two.\n" * 40
        (path.parent / name).write_text(text, "utf-8")
        data = OwnData(str(path.parent / name), **choices)
    settings = RaceSettings(data=data, recipe=Recipe(updates=27, gap=5, batch=3, **recipe))
    whole = advanced(Race(settings.load_task(), settings), 27)
    document = Document()
    document.record(advanced(Race(settings.load_task(), settings), 13))
    document.included = dict.fromkeys(document.own_data(), True)
    save_experiment(document, path)
    if name:
        (path.parent / name).unlink()
    saved = read_experiment(path).race(1)
    resumed = advanced(Race(saved.task, saved.history.settings, saved), 27)
    assert resumed.history.checkpoints == (0, 10, 13, 20, 27)
    for ours, theirs in zip(resumed.models[-1], whole.models[-1], strict=True):
        np.testing.assert_equal(ours.network.parameters(), theirs.network.parameters())
    assert b"secret" not in path.read_bytes()


def test_each_model_keeps_its_own_changes_through_a_save(path):
    document = Document(STATE)
    document.state = State(model="agreement-gru")
    save_experiment(document, path)
    assert read_experiment(path).changes_of("agreement-lstm") == STATE.changes


def test_a_file_that_another_has_saved_since_is_replaced_only_on_request(path):
    first, second = read_experiment(path), read_experiment(path)
    first.state = State(step=1)
    save_experiment(first, path)
    with pytest.raises(ChangedOnDisk):
        save_experiment(second, path)
    assert read_experiment(path).state.step == 1
    save_experiment(second, path, overwrite=True)
    assert read_experiment(path).state == STATE


def test_a_saved_model_is_not_mistaken_for_a_file_of_its_name(path, monkeypatch):
    document = Document()
    document.library.add("mine", load("untrained-rnn"))
    save_experiment(document, path)
    monkeypatch.chdir(path.parent)
    (path.parent / "mine").touch()
    save_experiment(read_experiment(path), path)
    assert len(read_experiment(path).library.own_names()) == 1


def test_tensors_that_are_spread_over_several_members_all_come_back(path, monkeypatch):
    monkeypatch.setattr(experiment, "MEMBER_BYTES", 2000)
    save_experiment(Document(STATE), path)
    assert len(zipfile.ZipFile(path).namelist()) > 3
    assert numbers(*reopened(path)) == numbers(STATE, Library())


def test_defaults_are_written_out(path):
    state = json.loads(zipfile.ZipFile(path).read("experiment.json"))["state"]
    assert state["text"] == State().text
    assert set(state["lab"]) == {field.name for field in msgspec.structs.fields(Lab)}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda found: found.update(version=99, novelty=1), "newer lstmsim"),
        (lambda found: found["models"][0].update(version=99, novelty=1), "newer lstmsim"),
        (lambda found: found["state"].update(step=-1), "damaged"),
        (lambda found: found["state"].update(model="elsewhere.pt"), "damaged"),
        (lambda found: found["models"].pop(), "damaged"),
        (lambda found: found.clear(), "damaged"),
    ],
)
def test_contents_that_do_not_fit_get_a_message(path, change, cause):
    rewrite(path, change)
    with pytest.raises(InputError, match=rf"a\.lstmsim: .*{cause}"):
        read_experiment(path)


def test_a_cut_or_a_flipped_bit_never_gives_other_numbers(path):
    whole, right, rng = path.read_bytes(), numbers(STATE, Library()), np.random.default_rng(0)
    refused = 0
    for at in [
        *range(40),
        *range(len(whole) - 150, len(whole)),
        *rng.integers(len(whole), size=30),
    ]:
        for content in whole[:at], whole[:at] + bytes([whole[at] ^ 1 << at % 8]) + whole[at + 1 :]:
            path.write_bytes(content)
            try:
                assert numbers(*reopened(path)) == right
            except InputError:
                refused += 1
    assert refused > 250


def test_an_experiment_past_the_limit_is_neither_read_nor_written(path, monkeypatch):
    found = read_experiment(path)
    monkeypatch.setattr(experiment, "MAX_TENSOR_BYTES", 1000)
    for attempt in (lambda: read_experiment(path), lambda: save_experiment(found, path)):
        with pytest.raises(InputError, match="larger than the limit"):
            attempt()


def test_a_failed_save_leaves_the_old_file_whole(path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    before = path.read_bytes()
    monkeypatch.setattr(files.os, "fsync", full_disk)
    with pytest.raises(InputError, match="No space"):
        save_experiment(Document(), path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]
