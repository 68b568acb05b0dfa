import json
import re
import shutil
from argparse import ArgumentParser
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy

import lstmsim
from lstmsim.support.errors import speaking_to
from lstmsim.tasks import TASKS
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.race import Race
from lstmsim.training.race_settings import RaceSettings
from lstmsim.training.request import request
from lstmsim_ui.cli import train
from references import reviews


@pytest.fixture
def command(capsys):
    def run(*words):
        parser = ArgumentParser()
        train.add_arguments(parser)
        with speaking_to("command"):
            train.run(parser.parse_args([*map(str, words), "--json"]))
        return json.loads(capsys.readouterr().out)

    return run


@pytest.mark.parametrize(("racer", "cell"), [(0, "rnn"), (1, "lstm"), (2, "gru")])
def test_the_command_makes_the_model_that_the_windows_race_makes(command, tmp_path, racer, cell):
    path = tmp_path / "model.safetensors"
    result = command(
        "--task", "agreement-gap", "--cell", cell, "--updates", 13, "--seed", 5, "-o", path
    )
    settings = RaceSettings(recipe=Recipe(updates=13, seed=5))
    race = Race(settings.load_task(), settings)
    while not race.finished:
        race.advance()
    raced = race.outcome().models[race.outcome().best(racer)][racer]
    assert (result["updates"], result["loss"]) == (13, raced.about.facts["loss"])
    np.testing.assert_equal(lstmsim.load(path).network.parameters(), raced.network.parameters())


def test_a_text_is_learnt_and_sampled(command, tmp_path):
    (path := tmp_path / "song.txt").write_text("one two three. " * 30)
    result = command("--input", path, "--updates", 80, "--batch", 8, "--temperature", 0)
    assert result["sample"].count("one two three.") > 10
    assert 2 ** result["bits"] == pytest.approx(result["perplexity"])
    assert np.log(result["perplexity"]) == pytest.approx(result["test_loss"])


def test_a_list_of_names_is_learnt_line_by_line(command, tmp_path):
    names = ["Ada", "Grace", "Katherine"]
    (path := tmp_path / "names.txt").write_bytes("\r\n\r\n".join(names * 20).encode())
    result = command("--input", path, "--lines", "--updates", 120, "--temperature", 0.3)
    assert set(result["sample"].splitlines()[:-1]) <= set(names)
    assert result["sample"].count("\n") > 10
    assert result["bits"] < 0.1


def test_a_series_is_forecast_better_than_by_repeating(command, tmp_path):
    rows = [f"{day},{100 + 10 * np.sin(day):.3f}" for day in range(200)]
    (path := tmp_path / "sales.csv").write_text("\n".join(["day,sales", *rows]))
    result = command("--input", path, "--column", "sales", "--updates", 100, "--gap", 8)
    assert result["error"] < result["repeating_error"] / 2


def test_a_diverged_run_fails_and_leaves_the_model_that_was_there(command, tmp_path):
    path = tmp_path / "model.safetensors"
    for seed in (0, 1):  # a good run does replace a model
        command("--task=adding", "--updates=2", "--seed", seed, "-o", path)
    good = path.read_bytes()
    with pytest.raises(lstmsim.InputError, match="diverged"):
        command("--task=adding", "--optimizer=sgd", "--learning-rate=9", "--clip=0", "-o", path)
    assert path.read_bytes() == good
    assert lstmsim.load(path).about.seed == 1


@pytest.mark.parametrize("kind", ["experiment", "text", "weights of another program"])
def test_a_file_that_is_not_a_model_is_refused_before_training(command, tmp_path, kind):
    path = tmp_path / "mine.safetensors"
    if kind == "experiment":
        shutil.copy(next(Path(__file__).parents[2].rglob("*.lstmsim")), path)
    else:
        other = safetensors.numpy.save({"weight": np.ones(3)})
        path.write_bytes(b"my notes" if kind == "text" else other)
    before = path.read_bytes()
    with pytest.raises(lstmsim.InputError, match="not a model"):
        command("--task=adding", "--updates", 10**7, "-o", path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--units", 5000], "--units must be from 1 to 1,024"),
        (["--updates", 0], "--updates must be from 1"),
        (["--gap", 9000, "--units", 1000], "GB of memory"),
        (["--column", "x"], "--column needs a file"),
        (["--lines"], "--lines needs a text"),
        (["-o", "no/such/folder/model.safetensors"], "existing folder"),
    ],
)
def test_bad_options_are_refused_before_training(command, words, message):
    with pytest.raises(lstmsim.InputError, match=message):
        command("--task", "adding", *words)


def test_the_help_gives_the_defaults_that_each_task_and_each_kind_of_file_gets(tmp_path):
    (text := tmp_path / "a.txt").write_text("one two three.\n" * 40)
    rows = "".join(f"{review},{label}\n" for review, label in zip(*reviews(60), strict=True))
    (table := tmp_path / "a.csv").write_text("review,verdict\n" + rows)
    cases = {name: (name, {}) for name in TASKS} | {
        "series": (np.sin(np.arange(99)), {}),
        "labels": (table, {"label": "verdict"}),
        "characters": (text, {}),
        "words": (text, {"unit": "words"}),
        "lines": (text, {"lines": True}),
    }
    train.add_arguments(parser := ArgumentParser())
    found = {each.dest: re.search(r"\(default: (.*)\)", each.help) for each in parser._actions}
    defaults = {name: match[1].split("; ") for name, match in found.items() if match}
    del defaults["missing"], defaults["order"]  # they say how a table is read
    assert defaults["units"] == ["16", "labels: 32", "characters: 128", "words, lines: 48"]
    for case, (source, given) in cases.items():
        values = request(source, given).race.settings.option_values()
        for name, (usual, *others) in defaults.items():
            own = [each.split(": ")[1] for each in others if case in re.split("[,:] ", each)]
            said = usual if name == "initialisation" else [*own, usual][0]
            if not isinstance(value := values[name], str):
                value = ("off", "on")[value] if isinstance(value, bool) else f"{value:g}"
            assert said in (value, "by the data"), (case, name)


def test_a_model_is_not_saved_under_an_experiments_ending(command, tmp_path):
    with pytest.raises(lstmsim.InputError, match="for experiments"):
        command("--task=adding", "--updates", 10**7, "-o", tmp_path / "mine.lstmsim")
