import numpy as np
import pytest

import lstmsim
from lstmsim.design import Design
from lstmsim.lab.from_state import study_of
from lstmsim.lab.settings import Lab
from lstmsim.model.readers import Vocabulary
from lstmsim.model.task_info import Example
from lstmsim.session.card_data import token_title
from lstmsim.session.library import Library
from lstmsim.session.simulation import simulate
from lstmsim.state import State
from lstmsim.tasks import TASKS, Task
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.probe import probe


class Echo(Task):
    name = "echo-in-a-test"
    reader = Vocabulary(tuple("ab-?"))
    examples = (Example("A", "- a - - ? a -", ("a", "b")),)

    @classmethod
    def asked_step(cls, tokens, asks):
        return tokens.shown.index("?")

    @classmethod
    def cue(cls, tokens, step):
        return 1

    @classmethod
    def filler(cls, count):
        return ["-", "not a token"]

    def example(self, gap):
        return self.examples[0].text

    def batch(self, rng, size, gap):
        raise NotImplementedError


def test_one_class_gives_a_new_task_its_cue_question_contrast_and_filler_everywhere():
    model, library = Echo().untrained(Design(units=3), Recipe()), Library()
    text = model.examples[0].text
    state = State(model=library.add("echo", model), text=text, lab=Lab(stretch=3, stretch_after=2))
    assert simulate(state, library).contrast_text == "- b - - ? a -"
    study = study_of(state, library)
    assert (study.cue, "".join(study.comparison.tokens)) == (1, "-a-----?")
    assert (probe(model, text).cue, probe(model, text).target) == (1, "a")


@pytest.mark.parametrize("name", ["agreement-lstm", "agreement-rnn", "textbook-lstm"])
def test_the_agreement_models_read_is_and_are_as_was_and_were_and_mark_them(name):
    model = lstmsim.load(name)
    present = model.run("The dog is full. The old cats near the door ARE hungry.")
    past = model.run("The dog was full. The old cats near the door were hungry.")
    np.testing.assert_array_equal(present.outputs(), past.outputs())
    assert present.sequence.unknown == {2, 11} and present.asked_step == 10
    assert present.tokens[present.cue()] == "cats"
    assert model.task.contrast("The dogs are full") == "The dog are full"


def test_a_task_of_numbers_knows_nothing_of_subjects():
    adding, wave = (TASKS[name].untrained(Design(units=2), Recipe()) for name in ("adding", "wave"))
    assert adding.run("[1, 0] [1, 0] [2, 1] [3, 1]").cue() == 2
    assert wave.task.cue_label == "the first token"


def test_an_unknown_token_is_called_unknown():
    read_as = lstmsim.load("agreement-lstm").read("zebra zebras").read_as
    assert [token_title(token) for token in read_as] == ["unknown", "unknown plural"]
