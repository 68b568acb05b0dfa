import pytest

import lstmsim
from lstmsim.session.offer import offer_for

VERBS, ENGLISH, CHINESE, TANG = "verb-lstm", "english-lstm", "chinese-lstm", "tang-lstm"
NONE_SUITS, NUMBERS = "untrained-lstm", "untrained-lstm:reads=numbers"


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
        ("I love machine learning because it is fun", VERBS),
        ("The quick brown fox jumps over the lazy dog.", VERBS),
        ("To be or not to be, that is the question.", None),
        ("I grew up in France, so I speak fluent French.", VERBS),
        ("The cats ate the fish.", VERBS),
        ("We met in 1999 😀", VERBS),
        ("The dogs in the garden are hungry.", None),
        ("我在法国长大，所以我会说法语。", CHINESE),
        ("床前明月光", CHINESE),
        ("床前明月光，疑是地上霜。", TANG),
        ("Der Hund läuft schnell durch den Garten.", NONE_SUITS),
        ("私は学生です。", NONE_SUITS),
        ("我们今天学习 LSTM", CHINESE),
        ("Where is the library?", VERBS),
        ("It is raining", VERBS),
        ("2 + 2 = 4", ENGLISH),
        ("3 1 4 1 5 9 2 6", NUMBERS),
        ("0.5, -1, 2e3", NUMBERS),
        ("[1, 2] [3, 4]", f"{NUMBERS},inputs=2"),
        ("Привет, мир", NONE_SUITS),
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
        ("verb-lstm", "我喜欢 Python 和 LSTM", CHINESE),
        ("chinese-lstm", "𠀀𠀁𠀂", NONE_SUITS),
        ("tang-lstm", "今天天气很好，我们去公园吧。", CHINESE),
        ("verb-lstm", "Собака бежит по саду.", NONE_SUITS),
        ("hello-rnn", "Good morning", ENGLISH),
        (NUMBERS, "Good morning", ENGLISH),
        (NUMBERS, "1 2 x 4", None),
        (NUMBERS, "", None),
        ("untrained-gru", "床前明月光", None),
    ],
)
def test_any_model_gives_way_to_one_that_reads_the_text_better(name, text, expected):
    assert offered(name, text) == expected


def test_numbers_lead_away_from_the_opening_model_though_it_knows_some_as_words():
    assert offered(VERBS, "1 2 3") == offered(VERBS, "0.5 -1 2") == NUMBERS
    assert offered("reverse-lstm", "123") is None
