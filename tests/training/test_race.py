import msgspec
import numpy as np
import pytest

from lstmsim.design import Design
from lstmsim.tasks import TASKS
from lstmsim.tasks.own_data import OwnData
from lstmsim.tasks.recipe import Recipe
from lstmsim.tasks.series import Series
from lstmsim.training import race as racing
from lstmsim.training.loop import Learner, train
from lstmsim.training.race import History, Race
from lstmsim.training.race_settings import RaceSettings, usual_design

TINY = (Design("rnn", 2),)


def started(**settings):
    settings = RaceSettings(**settings)
    return Race(settings.load_task(), settings)


def finished(race):
    while not race.finished:
        race.advance()
    return race.outcome()


def weights(model):
    return model.network.layers[0].hidden_weights


def test_in_the_default_race_the_gated_cells_learn_and_the_rnn_stays_at_chance():
    rnn, lstm, gru = finished(started(stop_when_solved=True)).history.lanes
    assert rnn.solved_at is None
    assert rnn.points[-1].update == RaceSettings().recipe.updates
    assert rnn.points[-1].accuracy < 0.6
    for lane in (lstm, gru):
        assert lane.points[-1].update == lane.solved_at <= 150


def test_a_racer_ends_as_it_would_alone_however_often_it_is_measured():
    recipe = Recipe(updates=25, gap=5, seed=3)
    race = started(recipe=recipe)
    while not race.finished:
        race.advance()
        race.measure()
    alone = Learner(race.task, usual_design("gru"), recipe)
    list(train(alone))
    np.testing.assert_array_equal(weights(race.outcome().models[-1][2]), weights(alone.model()))


def test_the_learning_rate_and_the_clipping_change_in_mid_run():
    race = started(racers=TINY, recipe=Recipe(updates=30, gap=3))
    for _ in range(10):
        race.advance()
    race.steer(RaceSettings(racers=TINY, recipe=Recipe(30, gap=3, learning_rate=0, clip=0.5)))
    outcome = finished(race)
    start, tenth, *_, last = (weights(models[0]) for models in outcome.models)
    assert not np.array_equal(start, tenth)
    np.testing.assert_array_equal(tenth, last)
    assert [point.clip for point in outcome.history.lanes[0].points] == [1, 1, 0.5, 0.5]


def test_thinning_keeps_the_ends_and_the_largest_gradient(monkeypatch):
    settings = {"racers": TINY, "recipe": Recipe(updates=300, gap=2, batch=2)}
    whole = finished(started(**settings)).history.lanes[0].points
    monkeypatch.setattr(racing, "MOST_POINTS", 8)
    monkeypatch.setattr(racing, "MOST_CHECKPOINTS", 5)
    outcome = finished(started(**settings))
    points, checkpoints = outcome.history.lanes[0].points, outcome.history.checkpoints
    assert (len(points), len(checkpoints), len(outcome.models)) == (8, 5, 5)
    assert (points[0].update, points[-1].update) == (checkpoints[0], checkpoints[-1]) == (0, 300)
    assert max(p.gradient_norm for p in points) == max(p.gradient_norm for p in whole)


@pytest.mark.parametrize("rate", [0.6, 2, 1e6])
def test_a_diverged_race_ends_and_its_history_survives_json(rate):
    recipe = Recipe(optimizer="sgd", learning_rate=rate, clip=0)
    outcome = finished(started(task="adding", racers=(Design("rnn"),), recipe=recipe))
    history, model = outcome.history, outcome.models[-1][0]
    assert history.lanes[0].diverged
    assert history.lanes[0].points[-1].update == model.about.facts["updates"]
    assert np.isfinite(weights(model)).all()
    assert msgspec.json.decode(msgspec.json.encode(history), type=History) == history


def test_after_a_text_the_next_task_gets_its_own_forget_bias_and_keeps_the_chosen_size():
    on_text = RaceSettings().on(TASKS["wave"], OwnData("a.txt"))
    resized = tuple(msgspec.structs.replace(racer, units=20) for racer in on_text.racers)
    back = msgspec.structs.replace(on_text, racers=resized).on(TASKS["agreement-gap"])
    assert [racer.forget_bias for racer in on_text.racers] == [None, 0, 0]
    assert [(r.units, r.forget_bias) for r in back.racers] == [(20, None), (20, 3), (20, 3)]


def test_a_text_brings_the_chrono_start_unless_the_user_chose_a_forget_bias():
    racers = usual_design("lstm"), msgspec.structs.replace(usual_design("gru"), forget_bias=1.0)
    moved = RaceSettings(racers=racers).on(TASKS["wave"], OwnData("story.txt"))
    assert [design.describe() for design in moved.racers] == ["chrono 300", "keep bias 1"]


def test_each_racers_best_checkpoint_is_never_thinned_away(monkeypatch):
    task = Series(np.random.default_rng(0).normal(size=(100, 1)), "a")
    settings = RaceSettings(data=OwnData("a.csv"), recipe=Recipe(200, 8, 5, learning_rate=0.02))
    whole = finished(Race(task, settings))
    monkeypatch.setattr(racing, "MOST_POINTS", 4)
    monkeypatch.setattr(racing, "MOST_CHECKPOINTS", 2)
    thinned = finished(Race(task, settings))
    assert len(thinned.models) <= 5
    for racer, lane in enumerate(whole.history.lanes):
        lowest = min(lane.points[1:], key=lambda point: point.loss)
        assert thinned.history.checkpoints[thinned.best(racer)] == lowest.update < 200
        assert lowest.loss in [point.loss for point in thinned.history.lanes[racer].points]


@pytest.mark.parametrize("most_checkpoints", [2, 40])
def test_pauses_do_not_change_which_checkpoint_ends_as_the_best(monkeypatch, most_checkpoints):
    monkeypatch.setattr(racing, "MOST_CHECKPOINTS", most_checkpoints)
    task = Series(np.random.default_rng(0).normal(size=(100, 1)), "a")
    settings = RaceSettings(data=OwnData("a.csv"), recipe=Recipe(45, 8, 5, learning_rate=0.02))
    whole, paused = finished(Race(task, settings)), Race(task, settings)
    while not paused.finished:
        paused.advance()
        paused.measure()
        paused = Race(task, settings, paused.outcome())
    paused = paused.outcome()
    for racer, lane in enumerate(paused.history.lanes):
        ours, theirs = (race.models[race.best(racer)][racer] for race in (paused, whole))
        assert min(point.loss for point in lane.points[1:]) < ours.about.facts["loss"]
        np.testing.assert_array_equal(weights(ours), weights(theirs))


def test_while_a_race_is_paused_its_newest_checkpoint_can_be_the_best():
    race = started(task="wave", racers=TINY, recipe=Recipe(updates=30, gap=3))
    for _ in range(17):
        race.advance()
    race.measure()
    assert race.outcome().history.checkpoints[race.outcome().best(0)] == 17


def test_the_training_loss_is_the_mean_over_the_batches_since_the_last_point():
    race, losses = started(racers=TINY, recipe=Recipe(updates=20, gap=3)), []
    while not race.finished:
        race.advance()
        losses.append(race.learners[0].loss)
    found = [point.training_loss for point in race.outcome().history.lanes[0].points]
    assert found == [None, pytest.approx(np.mean(losses[:10])), pytest.approx(np.mean(losses[10:]))]


@pytest.mark.parametrize("batch", [1, 8])
@pytest.mark.parametrize("rate", [0.45, 0.6, 2, 30, 1e6])
def test_a_race_that_pauses_at_every_update_diverges_as_an_unpaused_one(rate, batch):
    recipe = Recipe(40, batch, 4, optimizer="sgd", learning_rate=rate, clip=0, seed=2)
    designs = Design("rnn"), Design("rnn", activation="relu", gain=1.5)
    paused = started(task="adding", racers=designs, recipe=recipe)
    whole = finished(Race(paused.task, paused.settings))
    while not paused.finished:
        paused.advance()
        paused.measure()
        paused = Race(paused.task, paused.settings, paused.outcome())
    for racer, lane in enumerate(paused.outcome().history.lanes):
        ours, theirs = paused.outcome().models[-1][racer], whole.models[-1][racer]
        assert lane.diverged == whole.history.lanes[racer].diverged
        assert ours.about.facts["updates"] == theirs.about.facts["updates"]
        np.testing.assert_array_equal(weights(ours), weights(theirs))


def test_an_lstm_counts_further_than_it_was_taught():
    recipe = msgspec.structs.replace(TASKS["counting"].recipe, updates=300)
    points = (
        finished(started(task="counting", racers=(usual_design("lstm"),), recipe=recipe))
        .history.lanes[0]
        .points
    )
    assert points[0].accuracy <= 0.1
    assert points[-1].accuracy == 1
    assert points[-1].longer_accuracy > 0
