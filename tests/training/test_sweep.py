"""Several seeds and distances, against single runs and plain NumPy."""

import json

import numpy as np
import pytest
from msgspec.structs import replace

import lstmsim
from lstmsim.design import Design
from lstmsim.formats.model_file import same_model
from lstmsim.leads.seeds import seeds_lead
from lstmsim.tasks import TASKS
from lstmsim.tasks.own_data import OwnData
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.race import Lane, Point
from lstmsim.training.race_settings import RaceSettings
from lstmsim.training.report import Spread
from lstmsim.training.sweep import SweepResult, SweepSettings, Trial, sweep
from lstmsim.training.sweep_report import measures_of, results_table, summary_rows
from lstmsim_ui.cli.main import main

TINY = RaceSettings(racers=(Design("rnn", 2),), recipe=Recipe(updates=2, batch=2, gap=3, seed=7))
COMMAND = ["train", "--task", "agreement-gap", "--updates", "5", "--gap", "3", "--units", "3"]


def finished(result):
    *_, (result, _) = sweep(TASKS[result.race.task], result)
    return result


def printed(capsys, *arguments):
    assert main([*COMMAND, *arguments]) == 0
    return capsys.readouterr().out


@pytest.mark.parametrize("count", [2, 5])
def test_a_spread_is_numpys(count):
    x = np.random.default_rng(count).normal(size=count)
    expected = count, np.median(x), x.min(), x.max(), x.mean(), x.std(ddof=1)
    assert Spread.of([None, *x.tolist()]) == pytest.approx(expected)
    assert (Spread.of([2.0]).deviation, Spread.of([None])) == (None, None)


def test_each_trial_is_the_single_run_with_its_seed_and_gap():
    result = finished(SweepResult(TINY, SweepSettings((2, 4), 2)))
    assert [(trial.gap, trial.seed) for trial in result.trials] == [(2, 7), (4, 7), (2, 8), (4, 8)]
    options = {"cell": "rnn", "units": 2, "initialisation": "pytorch", "updates": 2, "batch": 2}
    for trial in result.trials:
        alone = lstmsim.train(TINY.task, gap=trial.gap, seed=trial.seed, **options).about.facts
        assert [trial.value(0, name) for name in ("loss", "accuracy")] == [
            alone["loss"],
            alone["accuracy"],
        ]


def test_a_stopped_sweep_resumes_with_the_races_that_it_lacks():
    whole = finished(SweepResult(TINY, SweepSettings((2, 3), 2)))
    assert finished(replace(whole, trials=whole.trials[:1])) == whole


def test_a_sweep_finds_the_gap_at_which_the_rnn_gives_out():
    race = RaceSettings(recipe=Recipe(150, 16, learning_rate=0.01), stop_when_solved=True)
    table = results_table(finished(SweepResult(race, SweepSettings((2, 25), 2))), "solved", False)
    assert table[:3] == [
        ["Model", "Distance 2", "Distance 25"],
        ["RNN", "2 of 2", "0 of 2"],
        ["LSTM", "2 of 2", "2 of 2"],
    ]


def test_a_curve_holds_a_stopped_run_at_its_last_score():
    runs = [{0: 9, 10: 5, 20: 1}, {0: 8, 10: 2}, {0: 7, 5: 6, 10: 4, 20: 3}]
    lanes = [Lane(tuple(Point(at, loss, 0, 0, 0) for at, loss in run.items())) for run in runs]
    trials = tuple(Trial(3, seed, (None,), (), (lane,)) for seed, lane in enumerate(lanes))
    x, median, (low, high) = SweepResult(TINY, SweepSettings((), 3), trials).curve(0, "loss")
    assert np.array([x, median, low, high]).T.tolist() == [
        [0, 8, 7, 9],
        [10, 4, 2, 5],
        [20, 2, 1, 3],
    ]


def test_a_median_says_how_many_seeds_stand_behind_it():
    trials = tuple(Trial(2, seed, (at,)) for seed, at in enumerate([10, None, 40]))
    result = SweepResult(TINY, SweepSettings((2,), 3), trials)
    assert results_table(result, "solved_at", False)[1] == ["RNN", "25 (10–40) in 2 of 3"]
    unsolved = replace(result, trials=trials[1:2])
    assert results_table(unsolved, "solved_at", False)[1] == ["RNN", "not solved"]
    assert list(summary_rows(result))[2][3:12] == pytest.approx(
        [2, 25, 10, 40, 25, np.std([10, 40], ddof=1), 10, None, 40]
    )


def test_a_resumed_sweep_of_an_older_version_offers_only_what_all_its_trials_have():
    old = SweepResult(TINY, SweepSettings((2,), 2), (Trial(2, 7, (None,)),))
    assert list(measures_of(finished(old))) == ["solved", "solved_at"]


@pytest.mark.parametrize(("second", "overlaps"), [((3, 5), True), ((4, 5), False)])
def test_the_lead_says_when_the_seed_could_decide(second, overlaps):
    race = replace(TINY, racers=(Design("rnn"), Design("gru")))
    losses = enumerate(zip((1, 3.5), second, strict=True))
    trials = tuple(Trial(2, n, (None, None), ({"loss": a}, {"loss": b})) for n, (a, b) in losses)
    text = seeds_lead(SweepResult(race, SweepSettings((2,), 2), trials), "loss", False).text
    assert "RNN 2.25 (1.00–3.50)" in text and ("overlap" in text) == overlaps


def test_the_commands_runs_are_single_runs_and_its_text_is_their_spread(capsys, tmp_path):
    first, alone = tmp_path / "first.safetensors", tmp_path / "alone.safetensors"
    runs = json.loads(printed(capsys, "--seed", "4", "--seeds", "3", "--json", "-o", str(first)))
    runs = runs["runs"]
    for seed, run in zip((4, 5, 6), runs, strict=True):
        single = json.loads(printed(capsys, "--seed", str(seed), "--json"))
        assert run | {"seconds": 0} == single | {"seconds": 0}
    printed(capsys, "--seed", "4", "-o", str(alone))
    assert same_model(lstmsim.load(first), lstmsim.load(alone))
    lines = [line.split() for line in printed(capsys, "--seed", "4", "--seeds", "3").splitlines()]
    x = np.array([run["loss"] for run in runs])
    expected = x.mean(), x.std(ddof=1), np.median(x), x.min(), x.max(), 3
    assert ["loss", *(f"{value:.4g}" for value in expected)] in lines


def test_the_command_refuses_no_seeds(capsys):
    assert main([*COMMAND, "--seeds", "0"]) != 0
    assert "--seeds" in capsys.readouterr().err


def test_the_table_gives_the_look_back_window_that_a_short_series_allows(tmp_path):
    (path := tmp_path / "short.csv").write_text("v\n" + "1\n3\n2\n5\n" * 25, "utf-8")
    race = replace(TINY, data=OwnData(str(path), columns=("v",))).with_option("gap", 450)
    *_, (result, _) = sweep(race.load_task(), SweepResult(race, SweepSettings((), 1)))
    header, first, *_ = summary_rows(result)
    assert first[header.index("Look-back window")] == 69  # 70 training rows, one of them a target


def test_the_look_back_window_is_a_setting_of_all_runs_and_is_not_averaged(tmp_path, capsys):
    (path := tmp_path / "v.csv").write_text("v\n" + "1\n3\n2\n5\n" * 25, "utf-8")
    assert main(["train", "--input", str(path), "--updates=1", "--gap=6", "--seeds=2"]) == 0
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert [line for line in lines if line[:2] == ["look", "back"]] == [["look", "back", "6"]]
