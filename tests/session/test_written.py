import random

import pytest

import lstmsim
from lstmsim.session.written import after_edit, after_writing, text_until, with_token, written_steps


def marked(text, spans):
    return "".join(text[first - 1 : last] for first, last in spans)


def test_the_marks_stay_on_the_models_characters_through_random_edits():
    rng, fresh = random.Random(0), map(chr, range(0x4E00, 0x9000))
    text, spans, models = "", (), set()
    for _ in range(300):
        cut, new = rng.randint(0, len(text)), "".join(next(fresh) for _ in range(rng.randrange(5)))
        if rng.random() < 0.4:
            cut = max(cut, len(text) - 2)
            text, spans = text[:cut] + new, after_writing(spans, cut, len(new))
            models |= set(new)
        else:
            edited = text[:cut] + new + text[cut + rng.randrange(3) :]
            text, spans = edited, after_edit(spans, text, edited)
        assert marked(text, spans) == "".join(c for c in text if c in models)
    assert spans


def test_the_same_spans_mark_words_and_characters():
    text, spans = "The cats, which ate, were full.", ((10, 15), (21, 31))
    for name, expected in {
        "agreement-lstm": "whichwerefull.",
        "english-lstm": " which were full.",
    }.items():
        trace = lstmsim.load(name).run(text)
        marks = written_steps(trace, text, spans)
        assert "".join(t for t, mark in zip(trace.tokens, marks, strict=True) if mark) == expected


@pytest.mark.parametrize("name", ["agreement-lstm", "english-lstm", "tang-lstm"])
def test_the_text_is_cut_exactly_after_any_token(name):
    model, text = lstmsim.load(name), "The  cats, who don't “eat”…\r\nwere full. 猫狗 ok"
    trace = model.run(text)
    for step in range(len(trace)):
        kept = model.read(text_until(trace, text, step)).shown
        assert kept == trace.tokens[: step + 1] or trace.tokens[step] == "."  # … is three


@pytest.mark.parametrize(
    ("name", "text", "spans", "step", "token", "expected", "models"),
    [
        ("english-lstm", "ab cd", (), 1, "x", "abx cd", "x"),
        ("english-lstm", "abXY cdZ", ((3, 4), (8, 8)), 1, "x", "abx cdZ", "xZ"),
        ("english-lstm", '"Go."', (), 3, '"', '"Go."', ""),
        ("agreement-lstm", "The cats,who ate", (), 2, "and", "The cats, and who ate", " and"),
    ],
)
def test_a_written_token_never_takes_the_place_of_typed_text(
    name, text, spans, step, token, expected, models
):
    model = lstmsim.load(name)
    new, spans = with_token(model.run(text), text, spans, step, model.labels.index(token))
    assert (new, marked(new, spans)) == (expected, models)
