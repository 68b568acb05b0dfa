from random import Random

import numpy as np
import pytest

from lstmsim.design import Design
from lstmsim.tasks import TASKS
from lstmsim.tasks.agreement import grammar
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.loop import Learner, train
from lstmsim.training.race_settings import usual_design


def sequences(name, gap, count=50):
    """Each sequence of a batch of tokens, followed by its last target."""
    task = TASKS[name]
    batch = task.batch(np.random.default_rng(0), count, gap)
    rows = np.vstack((batch.inputs, batch.targets[-1:])).T
    return [[task.reader.tokens[index] for index in row] for row in rows]


@pytest.mark.parametrize("gap", [2, 3, 9, 50])
@pytest.mark.parametrize("name", TASKS)
def test_a_task_knows_every_token_of_its_example(name, gap):
    model = TASKS[name].untrained(Design(units=2), Recipe(gap=gap))
    trace = model.run(model.about.example)
    assert not trace.sequence.unknown
    if model.about.asks:
        assert trace.sequence.read_as[trace.asked_step + 1] in model.about.asks


@pytest.mark.parametrize("name", [name for name in TASKS if name != "agreement"])
def test_a_small_gru_learns_each_task_at_a_short_gap(name):
    gap = 2 if name == "reverse" else 6
    task, recipe = TASKS[name], Recipe(updates=600, gap=gap, learning_rate=0.02, decay=True)
    learner, data = Learner(task, usual_design("gru"), recipe), task.validation(recipe.gap)
    assert learner.score(data).accuracy < 0.7
    assert any(learner.score(data).accuracy > 0.9 for done in train(learner) if done % 20 == 0)


def test_the_verb_stands_the_gap_after_the_subject_that_it_agrees_with():
    for words in sequences("agreement-gap", 7):
        assert len(words) == 9
        assert words[8] == ("were" if words[1].endswith(("s", "ren")) else "was")


def test_the_first_symbol_is_the_answer_and_stands_nowhere_else():
    for first, *noise, question, answer in sequences("first-symbol", 9):
        assert (answer, question) == (first, "?")
        assert "".join(noise).isdigit()


def test_brackets_are_balanced_and_the_first_is_closed_last():
    closer = {"(": ")", "[": "]", "{": "}", '"': '"'}
    for first, *inside, last in sequences("brackets", 30):
        marks = [mark for mark in inside if mark not in " abcdefghijklmnopqrstuvwxyz"]
        assert last == closer[first]
        assert [closer[mark] for mark in marks[::2]] == marks[1::2]


def test_adding_marks_two_values_and_always_saying_one_is_chance():
    task = TASKS["adding"]
    batch = task.batch(np.random.default_rng(0), 20_000, 7)
    values, markers = batch.inputs.swapaxes(0, 1)
    assert (markers.sum(axis=0) == 2).all()
    assert batch.targets[0, 0, 0] == pytest.approx(values[markers[:, 0] == 1, 0].sum())
    guessed = task.right(np.ones_like(batch.targets), batch).mean()
    assert guessed == pytest.approx(task.chance, abs=0.01)


def test_a_waves_targets_are_its_next_values():
    batch = TASKS["wave"].batch(np.random.default_rng(0), 4, 10)
    np.testing.assert_array_equal(batch.targets[:-1], batch.inputs[1 - len(batch.targets) :])


@pytest.mark.parametrize("plural", [False, True])
def test_the_grammars_last_verb_takes_the_subjects_number(plural):
    random = Random(0)
    for _ in range(200):
        verbs = [w for w in grammar.expand("STATEMENT", random, plural) if w in ("was", "were")]
        assert verbs[-1] == ("were" if plural else "was")


@pytest.mark.parametrize("gap", [5, 20, 50])
def test_no_constant_sum_beats_the_chance_line_of_adding(gap):
    task = TASKS["adding"]
    data = task.validation(gap)
    best = max((abs(data.targets - said) < 0.1).mean() for said in np.linspace(0.8, 1.2, 41))
    assert best <= task.baseline(data) < 0.3


@pytest.mark.parametrize("name", ["agreement-gap", "agreement", "first-symbol", "brackets"])
def test_always_giving_the_commonest_answer_is_chance(name):
    task = TASKS[name]
    data = task.validation(5)
    answers = data.targets if name == "agreement" else data.targets[-1]
    counts = [(answers == task.reader.ids[token]).sum() for token in task.asks]
    assert task.baseline(data) == pytest.approx(max(counts) / sum(counts))


@pytest.mark.parametrize("gap", range(2, 60, 3))
def test_a_guess_without_memory_is_wrong_on_the_examples(gap):
    pairs = TASKS["adding"].reader.read(TASKS["adding"].example(gap)).inputs
    assert abs(pairs.prod(axis=1).sum() - 1) > 0.5
    *_, last, due = map(float, TASKS["wave"].example(gap).split())
    assert min(abs(due), abs(due - last)) > 0.3


def test_counting_scores_only_what_follows_the_first_b_and_also_longer_n():
    task = TASKS["counting"]
    for data, counts in ((task.validation(4), [1, 2, 3, 4]), (task.longer(4), [5, 6, 7, 8])):
        for column, n in enumerate(counts):
            due = data.targets[data.weights[:, column] > 0, column]
            assert "".join(task.reader.tokens[token] for token in due) == "b" * (n - 1) + "."
            assert (data.inputs[:, column] == task.reader.ids["a"]).sum() == n
    assert task.baseline(task.validation(4)) == 0.25  # always "." is right where n is 1
