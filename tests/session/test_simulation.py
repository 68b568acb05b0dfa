import pytest
from numpy.testing import assert_array_equal

import lstmsim
from lstmsim.model.backward_pass import BackwardPass
from lstmsim.session.editing import step_after_edit
from lstmsim.session.library import Library
from lstmsim.session.simulation import simulate
from lstmsim.state import State
from lstmsim.support.language import from_log10, percent
from lstmsim.support.notation import rewrite
from lstmsim.tasks.agreement.info import SENTENCES, AgreementInfo
from lstmsim.what_if.interventions import (
    Copy,
    Hold,
    SetWeight,
    Silence,
    Update,
    edited,
    run_changed,
)


@pytest.mark.parametrize("example", SENTENCES, ids=lambda example: example.title)
def test_each_example_brings_a_contrast_that_flips_the_verb(example):
    run = simulate(State(text=example.text), Library()).runs[0]
    assert not run.trace.sequence.unknown and not run.contrast.sequence.unknown
    assert (run.trace.tokens[run.differs_at], run.contrast.tokens[run.differs_at]) == example.swap
    ours, theirs = (t.prediction(run.trace.asked_step) for t in (run.trace, run.contrast))
    assert (ours["was"] > ours["were"]) != (theirs["was"] > theirs["were"])


def test_another_sentence_has_its_own_subject_changed_and_not_an_examples_word():
    assert AgreementInfo.contrast("A man with cats was here.") == "Some men with cats was here."


@pytest.mark.parametrize(
    ("before", "after", "step", "moved_to"),
    [("abcd", "aXcd", 3, 3), ("abcd", "aXYbcd", 2, 4), ("abcd", "abcde", 1, 4), ("abcd", "a", 3, 0),
     ("abcd", "abXd", 0, 2), ("abcd", "abcd", 1, 1), ("abcd", "bcd", 0, 0)],
)  # fmt: skip
def test_the_cursor_keeps_its_token_or_moves_up_to_the_edit(before, after, step, moved_to):
    assert step_after_edit(before, after, step) == moved_to


def test_a_compared_model_that_cannot_read_the_text_is_named_and_left_out():
    simulation = simulate(
        State(compare=("untrained-gru:reads=numbers", "agreement-rnn")), Library()
    )
    assert [run.name for run in simulation.runs] == ["agreement-lstm", "agreement-rnn"]
    assert "untrained-gru" in simulation.problem


def test_a_built_in_name_is_never_given_to_another_model():
    library = Library()
    assert library.add("agreement-lstm", lstmsim.load("agreement-gru")) == "agreement-lstm (2)"
    assert library["agreement-lstm"].network.layers[0].name == "lstm"


def test_ng_notation_swaps_the_sense_of_the_update_gate():
    assert rewrite(r"(1 - z_t) \odot h_{t-1} + z_t", "ng") == (
        r"(1 - \Gamma_u^{\langle t \rangle}) \odot a^{\langle t-1 \rangle}"
        r" + \Gamma_u^{\langle t \rangle}"
    )


def test_numbers_are_never_rounded_into_a_false_claim():
    assert [percent(p) for p in (0, 1e-9, 0.996, 0.99999, 1)] == [
        "0%",
        "<0.1%",
        "99.6%",
        ">99.9%",
        "100%",
    ]
    assert [from_log10(v) for v in (-4000.5, -5.001, 0)] == ["3.2×10⁻⁴⁰⁰¹", "1×10⁻⁵", "1.0"]


@pytest.mark.parametrize(
    ("text", "contrast"),
    [
        ("The dogs near the old house were hungry.", "The dog near the old house were hungry."),
        ("When it rains, the mouse was wet", "When it rains, the mice was wet"),
        ("The zebras were here", "The zebra were here"),
        ("No verb of ours", ""),
    ],
)
def test_a_sentence_of_ones_own_is_contrasted_with_its_subjects_other_number(text, contrast):
    assert AgreementInfo.contrast(text) == contrast


def test_the_contrast_is_run_under_the_same_holds():
    text = "The cats were full. The dog, which ate the apples, was hungry."
    state = State(model="textbook-lstm", text=text, changes=(Hold("forget_gate", 1, unit=1),))
    run = simulate(state, Library()).runs[0]
    assert run.contrast.tokens[6] == "dogs"
    assert run.contrast.layers[0]["cell_state"][6, 0] == pytest.approx(1.98, abs=0.01)


@pytest.mark.parametrize("change", [Silence(unit=3), SetWeight("input_gate", "bias", -2, 7)])
def test_a_copy_takes_the_memory_that_the_dashed_line_shows(change):
    state = State(changes=(change, Copy(unit=7)))
    simulation = simulate(state, Library())
    run, model = simulation.runs[0], lstmsim.load(state.model)
    typed = run_changed(model, model.read(simulation.contrast_text), [change])
    for trace in (run.trace, run.contrast):
        assert_array_equal(trace.layers[0]["cell_state"][:, 6], typed.layers[0]["cell_state"][:, 6])


def test_an_update_takes_the_gradient_of_the_run_on_show():
    state = State(changes=(Silence(unit=3), Copy(unit=7)))
    shown = simulate(state, Library())
    update = Update(state.text, 0.1, contrast=shown.contrast_text)
    updated = edited(lstmsim.load(state.model), (*state.changes, update))
    for name, weights in BackwardPass(shown.trace).updated(0.1).network.parameters().items():
        assert_array_equal(updated.network.parameters()[name], weights)
