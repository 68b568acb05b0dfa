import numpy as np
import pytest
from msgspec.structs import replace

from lstmsim import InputError
from lstmsim.design import Design
from lstmsim.tasks import English, Tang
from lstmsim.tasks.own_text import OwnLines, OwnText
from lstmsim.training.batch_loss import loss_and_gradients
from lstmsim.training.loop import Learner, evaluate

STORY = "".join(f"Line {n}: “Come in,” she said, and he came.\n" for n in range(200))
NAMES = [f"{first}{last}" for first in "ABCDE" for last in ("da", "linor", "o", "rica")]


def decoded(task, ids):
    return "".join(task.reader.tokens[index] for index in ids)


@pytest.mark.parametrize("curriculum", [False, True])
def test_carried_batches_read_on_through_the_text_from_the_start_of_a_paragraph(curriculum):
    task = OwnText(STORY)
    recipe = replace(task.recipe, gap=256, updates=10, curriculum=curriculum)
    batches = [task.batch_at(recipe, update) for update in range(5)]
    assert [batch.continues for batch in batches] == [False, True, True, True, False]
    for column in np.concatenate([batch.inputs for batch in batches[:4]]).T:
        assert decoded(task, column).startswith("Line ")
        assert decoded(task, column) in decoded(task, task.training) * 2


def test_a_carried_state_gives_the_loss_of_reading_both_batches_in_one_go():
    task = OwnText(STORY)
    recipe = replace(task.recipe, gap=5, batch=3, learning_rate=0.0)
    learner = Learner(task, Design("lstm", 4, 2), recipe)
    first, second = task.batch_at(recipe, 0), task.batch_at(recipe, 1)
    learner.learn(first)
    learner.learn(second)
    both = type(first)(np.concatenate([first.inputs, second.inputs]), second.targets)
    assert learner.loss == pytest.approx(loss_and_gradients(learner.network, both).value)
    assert learner.loss != pytest.approx(loss_and_gradients(learner.network, second).value)


def test_a_model_of_curly_quotes_reads_straight_and_curly_ones_alike():
    reader = OwnText(STORY).reader
    straight, curly = reader.read('"Come"'), reader.read("“Come”")
    assert (straight.inputs == curly.inputs).all()
    assert not straight.unknown


def test_sequences_of_lines_are_whole_lines_and_never_the_held_out_ones():
    task = OwnLines("\n".join(NAMES))
    assert decoded(task, task.held_out).split() == [NAMES[9], NAMES[19]]
    batch = task.batch_at(replace(task.recipe, batch=300, carry=True), 1)
    seen = {name for column in batch.inputs.T for name in decoded(task, column).split("\n")[:-1]}
    assert seen == set(NAMES) - set(NAMES[4::5])
    assert not batch.continues


def test_the_loss_on_lines_is_that_of_reading_each_on_its_own():
    task = OwnLines("\n".join(NAMES))
    model, surprises = task.untrained(Design(), task.recipe), []
    for name in NAMES[9::10]:
        trace = model.run(name)
        for step, following in enumerate(name[1:] + "\n"):
            surprises.append(-np.log(trace.prediction(step)[following]))
    found = evaluate(model.network, task, task.validation(task.recipe.gap))
    assert found.loss == pytest.approx(np.mean(surprises), rel=1e-5)


def test_marks_weigh_more_in_verse_and_not_in_names():
    verse = OwnLines("一二三，四五六。七八九，十百千。\n" * 20)
    batch = verse.batch_at(verse.recipe, 0)
    assert set(decoded(verse, batch.targets[batch.weights == 4])) == set("，。\n")
    assert set(decoded(verse, batch.targets[batch.weights == 1])).isdisjoint("，。\n")
    assert OwnLines("\n".join(NAMES)).recipe.mark_weight == 1


def test_lines_of_words_end_in_a_token_that_can_be_typed():
    task = OwnLines("one two\nthree\n" * 10, "words")
    assert not task.reader.read("two <end> three").unknown


def test_too_few_lines_are_refused():
    with pytest.raises(InputError, match="3 lines"):
        OwnLines("a\n\nb\nc")


@pytest.mark.parametrize(
    ("text", "cue", "asked"),
    [('a "bc" d “ef” g', 9, 11), ('a "bc', 2, 4), ('"a\n"bc" d', 3, 5), ("none", 0, 3)],
)
def test_the_answer_is_due_before_a_closing_quote_and_hangs_on_the_opening_one(text, cue, asked):
    tokens = OwnText(STORY).reader.read(text)
    assert English.asked_step(tokens, ()) == asked
    assert English.cue(tokens, asked) == cue


def test_the_contrast_lacks_the_last_opening_quote():
    assert English.contrast("“a” b “c”") == "“a” b  c”"
    assert English.contrast("none") == ""


def test_the_end_of_a_verse_hangs_on_the_mark_before_it():
    tokens = OwnLines("一二三，四五六。\n" * 10).reader.read("一二三，四五六。")
    assert (Tang.asked_step(tokens, ()), Tang.cue(tokens, 6)) == (6, 3)


def test_a_chrono_start_opens_the_forget_gates_and_shuts_the_input_gates():
    layer = Design("lstm", 500, forget_bias=1, chrono=300).build(0, 1).layers[0]
    bias = layer.input_bias + layer.hidden_bias
    forget, write = bias[layer.rows("forget_gate")], bias[layer.rows("input_gate")]
    assert (write == -forget).all()
    assert np.quantile(forget, [0, 0.5, 1]) == pytest.approx(np.log([1, 300**0.5, 300]), abs=0.3)


def test_a_model_of_chinese_reads_typed_commas_and_full_stops_as_its_own():
    tokens = OwnLines("一二，三四。\n" * 10).reader.read("一二,三四.")
    assert ("".join(tokens.read_as), tokens.unknown) == ("一二，三四。", frozenset())
