import pytest

import lstmsim
from lstmsim.session.offer import offer_for

ENGLISH, CHINESE, NUMBERS = "english-lstm", "tang-lstm", "untrained-lstm:reads=numbers"


def offered(name, text):
    model = lstmsim.load(name)
    try:
        tokens = model.read(text)
    except lstmsim.InputError:
        tokens = None
    offer = offer_for(name, model, text, tokens)
    return offer and offer.model


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hello world", ENGLISH),
        ("I love machine learning because it is fun", ENGLISH),
        ("The quick brown fox jumps over the lazy dog.", ENGLISH),
        ("To be or not to be, that is the question.", None),
        ("I grew up in France, so I speak fluent French.", ENGLISH),
        ("The cats ate the fish.", ENGLISH),
        ("We met in 1999 😀", ENGLISH),
        ("The dogs in the garden are hungry.", None),
        ("我在法国长大，所以我会说法语。", CHINESE),
        ("床前明月光", CHINESE),
        ("我喜欢 Python 和 LSTM", ENGLISH),
        ("我们今天学习 LSTM", CHINESE),
        ("Where is the library?", ENGLISH),
        ("It is raining", ENGLISH),
        ("2 + 2 = 4", ENGLISH),
        ("3 1 4 1 5 9 2 6", NUMBERS),
        ("0.5, -1, 2e3", NUMBERS),
        ("[1, 2] [3, 4]", f"{NUMBERS},inputs=2"),
        ("Привет, мир", None),
        ("?!", None),
    ],
)
def test_what_a_class_calls_out_leads_to_a_model_that_reads_it(text, expected):
    assert offered("agreement-lstm", text) == expected
    if expected:
        assert offered(expected, text) is None


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("english-rnn", "床前明月光", CHINESE),
        ("tang-rnn", "Hello world", ENGLISH),
        ("tang-rnn", "𠀀𠀁𠀂", None),
        ("hello-rnn", "Good morning", ENGLISH),
        (NUMBERS, "Good morning", ENGLISH),
        (NUMBERS, "1 2 x 4", None),
        (NUMBERS, "", None),
        ("untrained-gru", "床前明月光", None),
    ],
)
def test_any_model_gives_way_to_one_that_reads_the_text_better(name, text, expected):
    assert offered(name, text) == expected
