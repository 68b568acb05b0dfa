"""A caption's claims check its numbers. These experiments check the reasons that it gives."""

from functools import cache
from random import Random

import numpy as np
import pytest

import lstmsim
from lstmsim.design import Design
from lstmsim.lab.ensembles import Problem, seed_curves
from lstmsim.lab.stretch import Stretch
from lstmsim.model.generation import chances
from lstmsim.model.surprise import surprise
from lstmsim.tasks import TASKS
from lstmsim.tasks.agreement import grammar
from lstmsim.training.probe import probe
from lstmsim.what_if.interventions import Copy, Hold, Silence, run_changed

load = cache(lstmsim.load)
GARDEN = "She opened the door and looked into the garden."
FISH = "The {}, which already ate the fish, was full."
TWO_SUBJECTS = "The cats were full. The {}, which ate the apples, was hungry."


def run(name, text, *changes, contrast=None):
    model = load(name)
    return run_changed(model, model.read(text), changes, contrast and model.run(contrast))


def chance_of_was(*arguments, **contrast):
    trace = run(*arguments, **contrast)
    return trace.prediction(trace.asked_step)["was"]


def exact_and_direct(cell, **design):
    curves = seed_curves(Design(cell, 32, **design), Problem(101), 30, direct=True)
    return [curve.relative().median[0] for curve in curves]


def test_lesson_2_first_letters_cost_more_than_last_ones():
    bits, spaces = surprise(run("english-rnn", GARDEN)).bits, np.array([*GARDEN]) == " "
    assert bits[1:][spaces[:-1]].mean() > 10 * bits[:-1][spaces[1:]].mean()


def test_lesson_2_a_surer_model_loses_more_on_words_spelt_backward():
    trace = run("english-rnn", "Ehs denepo eht rood dna dekool otni eht nedrag.")
    due = list(enumerate(trace.sequence.inputs[1:, 0]))
    losses = [-sum(np.log(chances(trace, t, heat)[n]) for t, n in due) for heat in (0.5, 1, 2)]
    assert losses == sorted(losses, reverse=True)


def test_lesson_2_a_rare_character_confuses_the_steps_after_it():
    usual = surprise(run("english-rnn", GARDEN)).bits
    for t in range(3, 40, 6):
        bits = surprise(run("english-rnn", f"{GARDEN[:t]}q{GARDEN[t + 1 :]}")).bits
        assert bits[t + 1 : t + 4].sum() > usual[t + 1 : t + 4].sum() + 3


@pytest.mark.parametrize(("cell", "unit"), [("rnn", 6), ("lstm", 7), ("gru", 14)])
def test_lessons_3_and_10_the_followed_unit_carries_the_subject(cell, unit):
    name, text = f"agreement-{cell}", FISH.format("cat")
    assert chance_of_was(name, text) > 0.85
    assert chance_of_was(name, text, Copy(unit=unit), contrast=FISH.format("cats")) < 0.35


@pytest.mark.parametrize(
    ("meal", "forgets"),
    [
        ("the fish, the mice, the birds and the apples", True),
        ("the fish, the mouse, the bird and the apple", False),
        ("the mice and the birds", False),
        ("the fish in the kitchen of the old house near the dog in the garden by the river", False),
    ],
)
def test_lesson_3_the_rnn_forgets_at_a_plural_after_a_comma_and_not_by_distance(meal, forgets):
    text = f"The cat, which already ate {meal}, was full."
    assert (chance_of_was("agreement-rnn", text) < 0.5) == forgets


def test_lesson_5_only_the_trained_gates_tell_the_subject_from_another_noun():
    trained, text = load("agreement-lstm"), FISH.format("cats")
    size, width = trained.network.embedding.shape
    start = trained.about.design.build(trained.about.seed, width, size, size, "softmax")
    gates = [
        model.run(text).layers[0]["input_gate"][[1, 7], 6]
        for model in (lstmsim.Model(start, trained.reader), trained)
    ]
    assert np.ptp(gates[0]) < 0.4 and np.ptp(gates[1]) > 0.9


def test_lesson_5_the_memory_reaches_the_verb_through_the_output_gate():
    shut = Hold("output_gate", 0, unit=7, first=9)
    assert chance_of_was("agreement-lstm", FISH.format("cats")) < 0.01
    assert chance_of_was("agreement-lstm", FISH.format("cats"), shut) > 0.2


def test_lesson_6_without_unit_2_a_later_noun_is_taken_for_the_subject():
    layer = run("textbook-lstm", TWO_SUBJECTS.format("dog"), Silence(unit=2)).layers[0]
    assert layer["forget_gate"][11, 0] < 0.05 and layer["cell_state"][11, 0] > 0.9


def test_lesson_6_one_forget_gate_decides_how_long_the_subject_is_remembered():
    shut = Hold("forget_gate", 0, unit=7, first=11, last=11)
    dog, dogs = (
        chance_of_was("agreement-lstm", TWO_SUBJECTS.format(noun), shut) for noun in ("dog", "dogs")
    )
    assert dog == pytest.approx(dogs, abs=0.05)


def test_lesson_7_the_held_values_are_those_inside_and_outside_a_quote():
    layer = run("english-lstm", 'He said, "Go home." She went.').layers[0]
    inside, outside = layer["cell_state"][9:18, 62], layer["cell_state"][20:, 62]
    assert inside.min() < 1 < inside.max() and outside.min() < -1 < outside.max()
    assert layer["forget_gate"][10:18, 62].min() > 0.85


def test_lesson_4_without_the_slopes_of_tanh_the_rnns_gradient_would_not_vanish():
    found = lstmsim.gradients_of(run("agreement-rnn", FISH.format("cats")))
    start = found.flow.layers[0].states["hidden_state"][8].at(0)[:, 0]
    weights = load("agreement-rnn").precise.parameters()["rnn.weight_hh_l0"]
    without = np.linalg.norm(np.linalg.matrix_power(weights.T, 7) @ start) / np.linalg.norm(start)
    sizes = found.curves()["log10_hidden"]
    assert 10 ** (sizes[1] - sizes[8]) < 0.1 and without > 1


def test_lesson_9_the_side_paths_lift_the_lstms_gradient_above_its_gates_product():
    for bias in (0, 3):
        exact, direct = exact_and_direct("lstm", forget_bias=bias)
        without_side_paths, _ = exact_and_direct("lstm", forget_bias=bias, gain=0)
        assert without_side_paths == pytest.approx(direct, abs=1) and exact > direct + 1


def test_lesson_9_an_lstm_explodes_by_its_side_paths_alone():
    exact, direct = exact_and_direct("lstm", initialisation="orthogonal", gain=8)
    assert direct < -10 and exact > 4


def test_lesson_14_the_simplified_cell_vanishes_even_with_its_gates_wide_open():
    exact, direct = exact_and_direct("simplified", forget_bias=10)
    assert direct > -0.01 and exact < -3


def test_lesson_9_the_rnn_of_lesson_3_read_short_sentences_among_the_long():
    random = Random(0)
    lengths = [len(list(grammar.expand("SENTENCE", random))) for _ in range(300)]
    assert np.quantile(lengths, 0.1) <= 7 and np.quantile(lengths, 0.9) >= 15


def test_lesson_9_over_300_words_the_rnn_is_saturated_and_the_lstm_drifts():
    def memory(cell, noun, state, unit):
        trace = Stretch(8, 306).apply(run(f"agreement-{cell}", FISH.format(noun)))
        return trace.layers[0][state][10:306, unit - 1]

    for noun in ("cat", "cats"):
        assert abs(memory("rnn", noun, "hidden_state", 6)).mean() > 0.95
        assert (np.diff(memory("lstm", noun, "cell_state", 7)[::50]) > 0).all()


def test_lesson_10_the_gru_keeps_about_what_its_keep_gates_pass():
    exact, direct = exact_and_direct("gru", forget_bias=3)
    assert exact == pytest.approx(direct, abs=0.5)


def test_lessons_9_and_10_the_losers_of_the_races_lack_both_memory_and_gradient():
    def reach(gap, **options):
        model = lstmsim.train("agreement-gap", gap=gap, updates=1, **options)
        text = TASKS["agreement-gap"].example(gap)
        ours, theirs = (model.run(each).layers[0] for each in (text, text.replace("cats", "cat")))
        apart = np.linalg.norm(ours[ours.cell.memory] - theirs[ours.cell.memory], axis=1)
        return apart[-2] / apart[1], 10 ** probe(model, text).decay[1]

    assert max(*reach(20, cell="rnn"), *reach(40, cell="lstm", forget_bias=0)) < 0.01
    assert min(reach(40, cell="lstm", forget_bias=3)) > 0.05


def test_lesson_4_relu_vanishes_by_its_units_that_are_off_and_not_from_the_identity():
    def left(initialisation):
        design = Design("rnn", 32, initialisation=initialisation, activation="relu")
        return seed_curves(design, Problem(101), 30)[0].relative().median[0]

    # Half of the units pass nothing, which leaves √½ of the length at each step.
    assert left("orthogonal") == pytest.approx(100 * np.log10(0.5**0.5), abs=1.5)
    assert left("identity") > -1


def test_lesson_5_the_lstms_forget_gate_stays_open_through_the_list():
    text = "The cat, which already ate the fish, the mice, the birds and the apples, was full."
    assert run("agreement-lstm", text).layers[0]["forget_gate"][7:18, 6].min() > 0.9


def test_lesson_12_the_rnn_that_wins_attends_to_an_early_state():
    model = lstmsim.train("agreement-gap", cell="rnn", attention=True, gap=20, updates=200)
    trace = model.run(TASKS["agreement-gap"].example(20))
    assert trace.attention[trace.asked_step, :5].sum() > 0.8


def test_the_short_path_shut_forget_gates_would_stop_the_gradient():
    def left(*changes):
        text = "The cats, which already ate the fish, were full."
        sizes = lstmsim.gradients_of(run("verb-lstm", text, *changes)).curves()["log10_cell"]
        return 10 ** (sizes[1] - sizes[8])

    assert left() > 0.5 and left(Hold("forget_gate", 0, first=3)) < 0.01
