import numpy as np
import pytest
from msgspec.structs import replace

from lstmsim import InputError
from lstmsim.design import Design
from lstmsim.formats.tables.table import read_table
from lstmsim.model.readers.numbers import as_text
from lstmsim.session.race_data import data_of, task_of
from lstmsim.tasks.forecast import baselines, forecast
from lstmsim.tasks.own_data import OwnData
from lstmsim.tasks.own_text import OwnLines, OwnText
from lstmsim.tasks.series import Series
from lstmsim.training.loop import Learner, evaluate, train
from references import public_file

RNG = np.random.default_rng(0)


def trained(task, updates):
    learner = Learner(task, Design("gru"), replace(task.recipe, updates=updates, gap=12))
    list(train(learner))
    return learner.model()


@pytest.fixture(scope="module")
def song():
    task = OwnText("aab" * 100)
    return task, trained(task, 80)


def test_text_is_learnt_beyond_what_one_token_tells(song):
    task, model = song
    assert task.baseline(task.validation(12)) == pytest.approx(2 / 3, abs=0.03)
    assert evaluate(model.network, task, task.validation(12)).accuracy > 0.9
    assert model.generate("aabaa", 7, temperature=0) == "b" + "aab" * 2


def test_the_end_of_a_text_is_never_trained_on_and_adds_no_vocabulary():
    task = OwnText("The cat sat.\n" * 45 + "new " * 20, "words")
    assert set(task.reader.tokens) == {"the", "cat", "sat", ".", "<unknown>"}
    unknown = task.reader.ids["<unknown>"]
    assert unknown not in task.batch(RNG, 500, 1000).targets
    assert unknown not in task.batch(RNG, 2000, 3).targets
    later = task.validation(5)
    assert (later.inputs == unknown).all()
    assert not task.right(np.eye(5)[later.targets].mT, later).any()


@pytest.mark.parametrize("unit", ["words", "characters"])
def test_a_model_reads_typed_text_as_it_was_trained_on_it(unit):
    text = "The cat’s “Fish”…\n猫吃鱼，Ｏk.\n" * 20
    task = OwnText(text, unit)
    learnt = task.batch(RNG, 1, 10_000).inputs
    assert (task.reader.read(text).inputs[: len(learnt)] == learnt).all()


def test_the_later_part_of_a_series_shapes_neither_scaling_nor_batches():
    values = RNG.normal(5, 2, (100, 2))
    other = np.vstack([values[:80], values[80:] + 1000])
    first, second = Series(values, "ab"), Series(other, "ab")
    assert first.reader == second.reader
    assert first.reader.scale == pytest.approx(values[:80].std(axis=0))
    batches = [task.batch(np.random.default_rng(1), 999, 10) for task in (first, second)]
    assert (batches[0].targets == batches[1].targets).all()
    assert (first.validation(10).targets == second.validation(10).targets).all()
    assert baselines(first, 10).order == baselines(second, 10).order
    assert not np.isin(first.validation(10).targets, batches[0].targets).any()


def test_a_forecast_is_what_the_model_says_for_the_values_before():
    values = np.column_stack([50 + 9 * np.sin(np.arange(200) / 2), np.full(200, 0.1)])
    task = Series(values, ["level", "constant"])
    model = trained(task, 120)
    found, repeating = forecast(task, model, 12), baselines(task, 12).repeating
    assert (task.test_start, len(found.predicted)) == (160, 40)
    assert repeating.predicted == pytest.approx(values[159:-1, 0], abs=1e-4)
    typed = model.run(as_text(values[151:163].tolist())).prediction(11)
    assert found.predicted[3] == pytest.approx(typed[0], abs=1e-4)
    assert found.error == pytest.approx(found.by_horizon[0])
    assert found.error < repeating.error / 3
    written = [model.generate(as_text(values[t - 12 : t].tolist()), 5) for t in range(160, 196)]
    errors = abs(np.array(written)[:, 4, 0] - values[164:, 0])
    assert found.by_horizon[4] == pytest.approx(errors.mean(), rel=1e-3)


def test_the_autoregression_is_scikit_learns_on_the_training_rows_alone():
    linear_model = pytest.importorskip("sklearn.linear_model")
    values = np.sin(np.arange(300) / 3) * 40 + np.random.default_rng(1).normal(size=300).cumsum()
    found = baselines(Series(values[:, None], ["level"]), 10)
    rows = np.lib.stride_tricks.sliding_window_view(values, found.order + 1)
    learnt, tested = rows[: 210 - found.order], rows[-60:]
    fit = linear_model.LinearRegression().fit(learnt[:, :-1], learnt[:, -1])
    assert found.linear.predicted == pytest.approx(fit.predict(tested[:, :-1]), abs=1e-3)
    assert found.repeating.by_horizon[2] == pytest.approx(abs(values[242:] - values[239:-3]).mean())


def test_real_traffic_is_forecast_better_than_by_repeating():
    task = OwnData(str(public_file("traffic-flow.csv")), columns=("2",)).task()
    assert task.columns == ("Lane 1 Flow (Veh/5 Minutes)",)
    assert forecast(task, trained(task, 200), 12).error < baselines(task, 12).repeating.error


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: OwnText("too short"), "9 tokens"),
        (lambda: Series(np.ones((5, 1)), "a"), "5 rows"),
        (lambda: Series(np.full((50, 1), 1e200), "a"), "1e100"),
    ],
)
def test_data_that_cannot_be_learnt_from_is_refused(make, cause):
    with pytest.raises(InputError, match=cause):
        make()


def test_a_file_is_a_series_if_it_is_a_table_and_otherwise_a_text(tmp_path):
    (tmp_path / "a.CSV").write_text("a,b\n" + "1,2\n3,5\n" * 20)
    (tmp_path / "a.txt").write_text("a,b\n" + "1,2\n3,5\n" * 20)
    assert OwnData(str(tmp_path / "a.txt")).task().reader.unit == "characters"
    series = OwnData(str(tmp_path / "a.txt"), columns=("B",), order="newest-first").task()
    assert (series.reader.columns, series.values[0, 0]) == (("b",), 5)
    with pytest.raises(InputError, match=r"a\.CSV: Pick the column to forecast: “a”, “b”"):
        OwnData(str(tmp_path / "a.CSV")).task()


def test_a_series_keeps_its_dates_also_in_a_saved_race(tmp_path):
    rows = "".join(f"{day} Jan 2024,{day}\n" for day in range(30, 0, -1))
    (path := tmp_path / "a.csv").write_text("date,v\n" + rows)
    data = OwnData(str(path))
    timeline = task_of(data, data_of(data.task())).timeline
    assert (timeline.labels[0], timeline.times[-1]) == ("1 Jan 2024", np.datetime64("2024-01-30"))


def test_the_bigram_guess_is_scored_on_the_tokens_that_the_models_are():
    task = OwnLines("ab\n" * 9 + "aab\n")
    assert task.baseline(task.validation(8)) == pytest.approx(2 / 3)


def test_a_gap_that_was_filled_in_is_no_truth_to_score_against(tmp_path):
    cells = ["NA" if step % 3 == 2 else str(step) for step in range(100)]
    (path := tmp_path / "gaps.csv").write_text("\n".join(["level", *cells]))
    data = OwnData(str(path), columns=("level",), missing="previous")
    for task in data.task(), task_of(data, data_of(data.task())):
        repeating = baselines(task, 4).repeating
        misses = [2 if step % 3 == 0 else 1 for step in range(80, 100) if step % 3 != 2]
        assert repeating.error == repeating.by_horizon[0] == pytest.approx(np.mean(misses))
        due = task.reader.unscaled(task.validation(4).targets[0].T).ravel()
        assert due.round().tolist() == [step for step in range(70, 80) if step % 3 != 2]


def test_a_test_of_nothing_but_gaps_is_refused():
    with pytest.raises(InputError, match="Rows 81 to 100 of the series are all missing values"):
        Series(RNG.normal(size=(100, 1)), "a", filled=np.arange(100) >= 80)


def test_a_column_that_drives_the_first_is_forecast_too_so_that_far_forecasts_hold():
    rain = np.sin(np.arange(301) * np.pi / 6) + np.random.default_rng(0).normal(0, 0.1, 301)
    task = Series(np.column_stack([rain[:-1], rain[1:]]), ("flow", "rain"))
    model, simple = trained(task, 150), baselines(task, 12)
    for each in forecast(task, model, 12), simple.linear:
        assert each.by_horizon[5] < simple.repeating.by_horizon[5] / 4
    data = task.validation(12)
    said = model.network.head(model.network.run(data.inputs).top, -1)
    first_alone = np.square(said[0] - data.targets[0, 0]).mean()
    assert evaluate(model.network, task, data).loss == pytest.approx(first_alone, rel=1e-4)


@pytest.mark.parametrize("missing", ["stop", "previous"])
def test_a_text_without_a_label_is_dropped_and_never_given_its_neighbours(tmp_path, missing):
    rows = [f"text number {n},{'ab'[n % 2]}" for n in range(30)]
    (path := tmp_path / "texts.csv").write_text("\n".join(["text,label", *rows, "lost,", ",a"]))
    data = OwnData(str(path), columns=("text",), label="label", missing=missing)
    task, selection = data.task_in(read_table(path))
    assert len(task.texts) == 30
    assert "2 rows with missing values dropped" in selection.account


@pytest.mark.parametrize("bidirectional", [False, True])
def test_the_errors_by_horizon_count_every_row_of_a_long_test(bidirectional):
    values = np.random.default_rng(0).normal(size=(3000, 1)).cumsum(axis=0)
    series = Series(values, ["x"])
    model = series.untrained(Design("gru", 3, bidirectional=bidirectional), series.recipe)
    found = forecast(series, model, 4)
    assert found.by_horizon[0] == pytest.approx(abs(found.predicted - values[2400:, 0]).mean())
    third = [model.generate(values[t - 4 : t], steps=3)[2] for t in range(2400, 2998)]
    assert found.by_horizon[2] == pytest.approx(abs(third - values[2402:]).mean(), rel=1e-5)
