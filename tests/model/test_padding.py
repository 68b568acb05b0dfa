"""A padded model against the same network, given the padding by hand."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lstmsim import Model, gradients_of
from lstmsim.model.about import About
from lstmsim.model.padding import Padding
from lstmsim.model.readers import TokenIds
from lstmsim.nn.head import Head
from lstmsim.nn.operations import FinalStates, MaxOverTime, MeanOverTime
from lstmsim.session.focus import Run
from lstmsim.session.reruns import answers_over_time
from lstmsim.what_if.interventions import Copy, Hold, Silence, run_changed
from lstmsim.what_if.patching import rank_units
from references import random_network

BY_HAND = {"front": ("0 0 0 3 1 4", slice(3, 6)), "back": ("3 1 4 0 0 0", slice(0, 3))}
HEADS = {"last": (), "mean": (MeanOverTime(),), "two-way": (FinalStates(4),)}
every_kind = pytest.mark.parametrize(("side", "head"), [(s, h) for s in BY_HAND for h in HEADS])


def models(head="last", **padding):
    rng, two_way = np.random.default_rng(0), head == "two-way"
    before = HEADS.get(head, (MaxOverTime(),))
    output = Head(rng.normal(size=(3, 8 if two_way else 4)), np.zeros(3), "softmax", before)
    network = replace(
        random_network("lstm", 2, two_way), embedding=rng.normal(size=(9, 3)), head=output
    )
    plain = Model(network, TokenIds(9))
    return replace(plain, about=About(padding=Padding(6, **padding))), plain


@every_kind
def test_the_steps_on_show_are_the_tokens_and_the_numbers_are_the_padded_runs(side, head):
    (padded, plain), (text, steps) = models(head, side=side), BY_HAND[side]
    ours, theirs = padded.run("3 1 4"), plain.run(text)
    assert ours.tokens == ("3", "1", "4")
    assert ours.prediction(2) == theirs.prediction(5)
    for one, other in zip(ours.layers, theirs.layers, strict=True):
        assert_allclose(one["cell_state"], other["cell_state"][steps])
        assert one.reading(0, 1) == other.reading(steps.start, 1)


@every_kind
def test_the_gradients_are_those_of_the_padded_run(side, head):
    (padded, plain), (text, steps) = models(head, side=side), BY_HAND[side]
    ours, theirs = gradients_of(padded.run("3 1 4")), gradients_of(plain.run(text))
    assert ours.loss == theirs.loss
    for layer in range(len(padded.network.layers)):
        for name in ("log10_hidden", "log10_cell", "log10_input"):
            assert_allclose(ours.curves(layer)[name], theirs.curves(layer)[name][steps])


@every_kind
def test_a_change_at_a_token_acts_there_and_one_at_all_steps_covers_the_padding(side, head):
    (padded, plain), (text, steps) = models(head, side=side), BY_HAND[side]

    def answer(model, text, step):
        changes = [Silence(unit=1), Hold("forget_gate", 0, first=step, last=step)]
        return run_changed(model, model.read(text), changes).outputs()[-1]

    assert_allclose(answer(padded, "3 1 4", 2), answer(plain, text, steps.start + 2))


@every_kind
def test_the_ranking_of_units_agrees_with_copying_each(side, head):
    model = models(head, side=side)[0]
    trace, contrast = model.run("3 1 4"), model.run("7 1")
    for effect in rank_units(trace, contrast, 0, 2):
        copied = run_changed(model, trace.sequence, [Copy(unit=effect.unit + 1)], contrast)
        assert_allclose(effect.prediction, copied.outputs()[-1])


@pytest.mark.parametrize(("cut", "kept"), [("front", "3 4 5 6 7 8"), ("back", "1 2 3 4 5 6")])
def test_long_input_is_cut(cut, kept):
    padded, plain = models(cut=cut)
    assert padded.run("1 2 3 4 5 6 7 8").to_json() == plain.run(kept).to_json()


def test_a_model_that_answers_at_each_token_does_not_wait_for_the_padding():
    padded, plain = models(side="back", answers_each_step=True)
    assert_allclose(padded.run("3 1 4").outputs(), plain.run("3 1 4").outputs())


def test_the_last_token_is_not_credited_with_what_the_padding_behind_it_does():
    padded, plain = models(side="back")
    trace = padded.run("3 1 4")
    assert (trace.prediction(1), np.isnan(trace.outputs()[:2]).all()) == (None, True)
    *_, curve = answers_over_time(Run("", trace, 0, None, None, 0), ())
    texts = "3 0 0 0 0 0", "3 1 0 0 0 0", "3 1 4 0 0 0"
    assert_allclose(curve, [plain.run(text).outputs()[-1] for text in texts])
