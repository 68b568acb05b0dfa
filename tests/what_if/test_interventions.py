from dataclasses import replace

import msgspec
import numpy as np
import pytest

from lstmsim import InputError, Model, gradients_of
from lstmsim.cells import CELLS
from lstmsim.design import Design
from lstmsim.model.about import About
from lstmsim.model.readers import Numbers, Vocabulary
from lstmsim.nn.head import Head
from lstmsim.nn.operations import FinalStates
from lstmsim.what_if import patching, weights
from lstmsim.what_if.interventions import (
    Change,
    Copy,
    Hold,
    SetWeight,
    Silence,
    edited,
    obstacle,
    run_changed,
)
from references import finite_differences, random_network

TEXT, CONTRAST = "1 -2 0.5 3 -1 2", "-1 2 0.1 -3 1"


def numeric(cell="lstm", **structure):
    return Model(random_network(cell, inputs=1, **structure), Numbers())


def wordy():
    network = Design("lstm", 5, layers=2).build(1, 3, 4, 4, "softmax")
    return Model(network, Vocabulary(tuple("abcd")), About(goal="next-token"))


def changed(model, *changes, text=TEXT, contrast=CONTRAST):
    return run_changed(model, model.read(text), changes, model.run(contrast))


def test_no_changes_give_the_plain_run():
    model = numeric()
    assert changed(model).to_json() == model.run(TEXT).to_json()


def test_closed_forget_gate_erases_the_cell_state_in_its_steps_only():
    layer = changed(numeric(), Hold("forget_gate", 0, unit=2, first=3, last=4)).layers[0]
    written = layer["input_gate"] * layer["candidate"]
    erased = np.argwhere(layer["cell_state"][1:] == written[1:]) + np.array([2, 1])
    assert erased.tolist() == [[3, 2], [4, 2]]


def test_steps_of_a_backward_layer_count_in_the_order_of_the_text():
    trace = changed(numeric(both_directions=True), Silence(layer=2, first=1, last=2))
    assert (trace.layers[1]["cell_state"] == 0).all(axis=1).tolist() == [1, 1, 0, 0, 0, 0]


def test_the_later_of_two_overlapping_changes_wins():
    trace = changed(numeric(), Hold("input_gate", 1), Hold("input_gate", 0.25, first=6))
    assert trace.layers[0]["input_gate"][:, 0].tolist() == [1, 1, 1, 1, 1, 0.25]


def test_a_copy_reaches_as_far_as_the_contrast_does():
    model = numeric()
    cell = changed(model, Copy(unit=3, first=2)).layers[0]["cell_state"][:, 2]
    source = model.run(CONTRAST).layers[0]["cell_state"][:, 2]
    assert cell[0] == model.run(TEXT).layers[0]["cell_state"][0, 2]
    assert cell[1:5].tolist() == source[1:].tolist()
    assert cell[5] not in (0, source[-1])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (Silence(first=7), "ends before step 7"),
        (Silence(unit=5), "no unit 5"),
        (Silence(layer=2), "no layer 2"),
        (Hold("reset_gate", 1), "no reset gate"),
        (Copy(first=6), "other text ends"),
        (SetWeight("forget_gate", "input", 1, row=1, column=2), "no such weight"),
        (SetWeight("output_layer", "bias", 1, row=1), "no such weight"),
    ],
)
def test_a_change_that_does_not_fit_does_nothing_and_says_why(change, cause):
    model = numeric()
    assert cause in obstacle(change, model, 6, model.run(CONTRAST))
    assert changed(model, change).to_json() == model.run(TEXT).to_json()


@pytest.mark.parametrize("cell", CELLS)
def test_every_table_entry_can_be_set_and_the_original_stays(cell):
    model = Model(Design(cell, 3, layers=2).build(0, 2, 4, 4), Vocabulary(tuple("abcd")))
    places = weights.places(model.network, 1)
    before = {key: weights.table(model.network, place).copy() for key, place in places.items()}
    for key in places:
        network = edited(model, [SetWeight(*key, 7.5, row=2, layer=2)]).network
        for other, place in places.items():
            expected = before[other].copy()
            if other == key:
                expected[1, 0] = 7.5
            assert (weights.table(network, place) == expected).all()
            assert (weights.table(model.network, place) == before[other]).all()


def test_a_bias_that_is_set_is_the_bias_on_screen():
    trace = changed(numeric(), SetWeight("forget_gate", "bias", -4, row=2))
    assert trace.layers[0].reading(3, 1)["forget_gate_bias"] == -4


@pytest.mark.parametrize("cell", CELLS)
def test_gradients_are_exact_for_the_changed_network(cell):
    model = numeric(cell, layers=2)
    tokens, contrast, blocks = model.read(TEXT), model.run(CONTRAST), CELLS[cell].blocks
    changes = [
        *(Hold(name, 0.3, unit=2, first=2 + k, last=3 + k) for k, name in enumerate(blocks)),
        Silence(unit=1, layer=2, first=3, last=4),
        Copy(unit=3, first=4, last=4),
        SetWeight(blocks[0], "input", 2, row=4),
    ]

    def loss(inputs):
        return (
            run_changed(model, replace(tokens, inputs=inputs), changes, contrast).run.top[-1].sum()
        )

    found = gradients_of(run_changed(model, tokens, changes, contrast)).curves()["log10_input"]
    expected = abs(finite_differences(loss, tokens.inputs)).ravel()
    np.testing.assert_allclose(10**found, expected, rtol=1e-5, atol=1e-9)


def test_changes_survive_json_and_describe_themselves():
    lines = {
        Hold(
            "forget_gate", 0, first=2, last=5
        ): "Clamp the forget gate at 0.00 · all units · steps 2–5",
        Silence(unit=3, layer=2): "Ablate · unit 3 · all steps · layer 2",
        Copy(unit=1, first=4, last=4): "Copy from the other text · unit 1 · step 4",
        SetWeight("input_gate", "bias", -1, 2): "Set the input gate’s bias [2] to −1.00",
    }
    read = msgspec.json.decode(msgspec.json.encode(list(lines)), type=list[Change])
    assert {change: change.describe() for change in read} == lines


@pytest.mark.parametrize(
    "make",
    [
        lambda: Hold("forget_gate", 1.5),
        lambda: Hold("forget", 1),
        lambda: Hold("cell_state", float("nan")),
        lambda: Silence(unit=0),
        lambda: Copy(first=3, last=2),
        lambda: SetWeight("candidate", "bias", float("inf"), 1),
    ],
)
def test_a_senseless_change_is_refused_when_made(make):
    with pytest.raises(InputError):
        make()


@pytest.mark.parametrize("piece", [patching.PIECE, 30])
@pytest.mark.parametrize("step", [2, 5])
@pytest.mark.parametrize("model", [numeric("gru"), numeric(layers=2, both_directions=True)])
def test_ranking_agrees_with_copying_one_unit_at_a_time(model, step, piece, monkeypatch):
    monkeypatch.setattr(patching, "PIECE", piece)
    layer, active = len(model.network.layers) // 4, Silence(unit=2, first=2, last=3)
    trace = changed(model, active)
    ranking = patching.rank_units(trace, model.run(CONTRAST), layer, step)
    assert sorted(ranking, key=lambda effect: -effect.moved) == ranking
    assert {effect.unit for effect in ranking} == {0, 1, 2, 3}
    for effect in ranking:
        alone = changed(model, active, Copy(unit=effect.unit + 1, layer=layer + 1))
        distance = np.linalg.norm(alone.run.top[step] - trace.run.top[step])
        assert effect.moved == pytest.approx(distance, abs=1e-12)


def test_ranking_a_language_model_measures_the_probability_that_moves():
    model = wordy()
    best = patching.rank_units(model.run("a b c d"), model.run("d b c a"), 1, 2)[0]
    alone = changed(model, Copy(unit=best.unit + 1, layer=2), text="a b c d", contrast="d b c a")
    gained = (alone.outputs()[2] - model.run("a b c d").outputs()[2]).clip(0).sum()
    assert best.moved == pytest.approx(gained)
    np.testing.assert_allclose(best.prediction, alone.outputs()[2])


def test_a_two_way_classifier_is_ranked_by_its_one_answer():
    network = random_network("gru", inputs=1, both_directions=True)
    model = Model(
        replace(network, head=Head(np.eye(8), np.zeros(8), "softmax", (FinalStates(4),))), Numbers()
    )
    best = patching.rank_units(model.run(TEXT), model.run(CONTRAST), 1, 2)[0]
    alone = changed(model, Copy(unit=best.unit + 1, layer=2))
    np.testing.assert_allclose(best.prediction, alone.outputs()[-1])
