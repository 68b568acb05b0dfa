import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lstmsim
from lstmsim import InputError
from lstmsim.model.readers import AnyText, Numbers, TokenIds, Vocabulary
from lstmsim.model.readers.numbers import as_text
from lstmsim.support import limits

KNOWN = ("the", "cat", "cat's", "ate", "was", "full", ",", ".", "…", '"')
WORDS = Vocabulary((*KNOWN, "<unknown>", "<unknown plural>"))
PLAIN = 'the cat\'s " cat " , ate … , was full .'


@pytest.mark.parametrize("reader", [WORDS, AnyText()])
@pytest.mark.parametrize(
    "typed",
    [
        'The Cat\'s "CAT", ate ..., was full.',
        "the cat’s “cat”, ate…, was full.",
        "ｔｈｅ　cat's ＂cat＂，ate ……，was full。",
        '\ufeff  the\u00a0cat\'s\r\n"cat",\tate . . . ,\n\nwas\u200b full.\n',
    ],
)
def test_text_as_people_type_it_reads_like_its_plain_form(reader, typed):
    assert reader.read(typed).read_as == tuple(PLAIN.split())
    assert (reader.read(typed).inputs == reader.read(PLAIN).inputs).all()


def test_unknown_words_are_marked_with_what_they_were_read_as():
    tokens = lstmsim.load("agreement-lstm").read("The Zebras ate glass")
    assert tokens.shown == ("The", "Zebras", "ate", "glass")
    assert tokens.read_as == ("the", "<unknown plural>", "ate", "<unknown>")
    assert tokens.unknown == {1, 3}


def test_a_vocabulary_without_a_stand_in_names_the_word():
    with pytest.raises(InputError, match="“dog”"):
        Vocabulary(KNOWN).read("the dog")


def test_chinese_is_read_a_character_at_a_time():
    assert AnyText().read("猫吃fish了").shown == ("猫", "吃", "fish", "了")


def test_an_accent_or_an_emoji_is_one_character():
    assert AnyText("characters").read("e\u0301👩\u200d🔧").shown == ("é", "👩\u200d🔧")


@pytest.mark.parametrize(
    "typed",
    [
        "0.5 -1 2",
        "0.5, -1, 2",
        "0.5,-1,2",
        ".5;−1;+2",
        "0.5\r\n-1\r\n2\r\n",
        "[5e-1, -1, 2.]",
        "０．５，－１，２",
    ],
)
def test_numbers_may_be_parted_by_spaces_commas_semicolons_or_lines(typed):
    assert Numbers().read(typed).inputs.ravel().tolist() == [0.5, -1, 2]


@pytest.mark.parametrize(
    "typed",
    ["[0.5, 1] [0, -2]", "[[0.5,1],[0,-2]]", "0.5 1; 0 -2", "0.5\t1\n0\t-2", "(0.5; 1), (0; -2)"],
)
def test_steps_of_several_numbers_may_be_bracketed_or_on_lines(typed):
    assert Numbers(2).read(typed).inputs[..., 0].tolist() == [[0.5, 1], [0, -2]]


@pytest.mark.parametrize("typed", ["1,5", "0,5 1,25", "0,5; 1,5", "0,5\n2", "1.234,5", "1,234.5 2"])
def test_a_comma_that_could_be_a_decimal_comma_is_not_guessed(typed):
    with pytest.raises(InputError, match="decimal comma"):
        Numbers().read(typed)


@pytest.mark.parametrize(
    ("reader", "typed", "cause"),
    [
        (WORDS, " \n", "empty"),
        (AnyText("characters"), "", "empty"),
        (Numbers(), ", ,", "empty"),
        (Numbers(), "1 two 3", "“two” at step 2"),
        (Numbers(), "1 NaN", "“NaN” at step 2"),
        (Numbers(), "1e999", "not a finite number"),
        (Numbers(), "[1, 2] [3, 4]", "step 1 has 2"),
        (Numbers(2), "[1, 2] [3]", "step 2 has 1"),
        (Numbers(2), "[1, 2] 3", "outside the brackets"),
        (TokenIds(5), "1 5", "from 0 to 4"),
    ],
)
def test_bad_input_gets_a_message_that_names_the_cause(reader, typed, cause):
    with pytest.raises(InputError, match=cause):
        reader.read(typed)


@pytest.mark.parametrize(
    ("reader", "token"), [(WORDS, "cat "), (AnyText(), "猫"), (Numbers(), "1 ")]
)
def test_the_limit_is_the_last_length_that_reads(reader, token):
    assert len(reader.read(token * limits.MAX_TOKENS)) == limits.MAX_TOKENS
    with pytest.raises(InputError, match="too long"):
        reader.read(token * (limits.MAX_TOKENS + 1))


@settings(derandomize=True, max_examples=50, deadline=None)
@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=2, max_size=8),
    st.integers(1, 2),
)
def test_numbers_written_as_text_read_back_exactly(values, width):
    rows = np.reshape(values[: len(values) // width * width], (-1, width))
    assert (Numbers(width).read(as_text(rows.tolist())).inputs[..., 0] == rows).all()
