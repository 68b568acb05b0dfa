"""The verb models, on sentences that played no part in making them. `-s` prints the figures."""
# ruff: noqa: E501

from itertools import chain
from pathlib import Path

import numpy as np
import pytest

import lstmsim
from lstmsim.formats import catalogue
from lstmsim.session.meanings import MEANINGS
from lstmsim.tasks.verbs.info import VerbInfo
from lstmsim.tasks.verbs.sentences import labelled, sentences_of
from lstmsim.tasks.verbs.task import TEST_BOOK
from lstmsim.tasks.verbs.words import NUMBER_OF_VERB

TEXTS = Path(__file__).parents[3] / "shared" / "texts"


def sentences_by_kind():
    kinds = {}
    for line in (Path(__file__).parent / "verb_sentences.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            sentences = kinds[line.strip("[]")] = []
        elif line and not line.startswith("#"):
            start, verb = line.rsplit(" ", 1)
            sentences.append((start, NUMBER_OF_VERB[verb]))
    return kinds


@pytest.mark.parametrize(
    ("name", "least"), [("verb-lstm", 0.87), ("verb-gru", 0.8), ("verb-rnn", 0.7)]
)
def test_model_written_sentences(name, least):
    model = lstmsim.load(name)
    for kind, sentences in sentences_by_kind().items():
        right = [model.run(start).outputs()[-1].argmax() == plural for start, plural in sentences]
        print(f"{name}, {kind}: {sum(right)} of {len(right)}")
        assert np.mean(right) >= least


@pytest.mark.skipif(not TEXTS.exists(), reason="the books are not there")
@pytest.mark.parametrize("name", VerbInfo.compared)
def test_the_held_out_book(name):
    model, right, plural = lstmsim.load(name), [], []
    for sentence in sentences_of((TEXTS / f"{TEST_BOOK}.txt").read_text("utf-8")):
        if due := [(t, word.number) for t, word in enumerate(labelled(sentence)) if word.weight]:
            said = model.run(sentence).outputs().argmax(axis=1)
            right += [said[step] == number for step, number in due]
            plural += [number for _, number in due]
    print(f"{name}: {np.mean(right):.1%} of {len(right)}; singular {1 - np.mean(plural):.1%}")
    assert np.mean(right) > 0.9


def test_one_unit_of_the_lstm_follows_the_subjects_number():
    model, meaning = lstmsim.load("verb-lstm"), MEANINGS["verb-lstm"]
    starts, plural = zip(*chain(*sentences_by_kind().values()), strict=True)
    memory = [model.run(start).layers[0]["cell_state"][-1, meaning.unit] for start in starts]
    print(f"r = {(r := np.corrcoef(memory, plural)[0, 1]):.3f}")
    assert r <= -0.89 and meaning.negative == "plural"


def test_together_they_take_under_two_megabytes():
    assert sum(catalogue.stored_path(name).stat().st_size for name in VerbInfo.compared) < 2e6


@pytest.mark.parametrize(
    ("text", "subject", "verb", "contrast"),
    [
        ("The laptop near these books is new.", "laptop", "is", "The laptops near these books is new."),
        ("A boy that isn't teasing the girls has left.", "boy", "has", "Some boys that isn't"),
        ("The surgeons the pilot admires are here.", "surgeons", "are", "The surgeon the"),
        ("The movies were great but the plot was dull.", "plot", "was", "The movies were great but the plots"),
        ("When it rains, my neighbours stay in.", "neighbours", "stay", "When it rains, my neighbour stay"),
        ("The children in the park", "children", None, "The child in the park"),
        ("Tom and Mary are friends.", "Tom", "are", ""),
    ],
)  # fmt: skip
def test_the_question_is_asked_before_the_main_verb(text, subject, verb, contrast):
    trace = lstmsim.load("verb-lstm").run(text)
    assert trace.tokens[trace.cue()] == subject
    assert [*trace.tokens, None][trace.asked_step + 1] == verb
    assert VerbInfo.contrast(text)[: len(contrast) or None] == contrast
