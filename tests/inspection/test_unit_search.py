import numpy as np
import pytest

from lstmsim import InputError
from lstmsim.inspection.properties import OF_TOKENS, matching
from lstmsim.inspection.unit_search import is_too_short, search_units, usual_property


def digits(values):
    return "".join(str(int(value)) for value in values)


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("quotes", 'a "bc" d', "00111000"),
        ("quotes", "a “bc” d", "00111000"),
        ("quotes", '"ab\ncd', "111000"),
        ("word", "it's a cat.", "12340101230"),
        ("clause", "春风，吹柳枝。", "1201230"),
        ("line", "ab\nc d", "120123"),
        ("brackets", ")a(b[c])d", "001122100"),
    ],
)
def test_a_property_has_the_value_that_one_counts_by_eye(name, text, expected):
    assert digits(OF_TOKENS[name](tuple(text))) == expected


def test_a_pattern_marks_each_token_that_it_touches():
    assert digits(matching(tuple("a Cat sat"), "", r"[A-Z]\w+")) == "001110000"
    assert digits(matching(("the", "cats", "sat", "."), " ", r"ts s")) == "0110"
    assert digits(matching(("the", "cats"), " ", r" |$")) == "00"


@pytest.mark.parametrize(
    "pattern",
    [r"(a|aa)+$", r"((a{999}){999}){999}", r"(?x)a{9 9 9 9 9 9 9 9 9}", "(?R)"],
)
def test_a_pattern_that_would_run_for_ever_is_given_up(pattern):
    with pytest.raises(InputError, match="takes too long"):
        matching((*"a" * 5000, "!"), "", pattern)


@pytest.mark.parametrize("pattern", ["(", "[a", "*", "(?au)x", "(?V0)(?V1)", r"\p{Nothing}"])
def test_half_a_pattern_gets_a_message(pattern):
    with pytest.raises(InputError, match="not a regular expression"):
        matching(("a",), "", pattern)


def test_units_are_ranked_by_the_size_of_numpys_correlation():
    rng = np.random.default_rng(0)
    followed = rng.integers(2, size=200).astype(float)
    values = 30 + rng.normal(size=(200, 5)) + followed[:, None] * [0, 1, -4, 2, 0]
    values[:, 4] = 0.1
    found = search_units(followed, values)
    expected = np.corrcoef(followed, values[:, :4].T)[0, 1:]
    np.testing.assert_allclose(found.correlations, [*expected, 0], atol=1e-10)
    assert found.ranking == [2, 3, 1, 0, 4]
    assert found.usual_value(2, high=True) == np.median(values[followed == 1, 2])


def test_one_quote_or_a_few_tokens_are_too_short_to_tell():
    one, two = 'He said "go home" and went off to his bed', '"Go," he said, "go home to your bed."'
    assert is_too_short(OF_TOKENS["quotes"](one), "quotes")
    assert not is_too_short(OF_TOKENS["quotes"](two), "quotes")
    assert is_too_short(OF_TOKENS["word"]("a b c d e"), "word")


@pytest.mark.parametrize(
    ("text", "name"),
    [('"a" (b)', "quotes"), ("a (b)", "brackets"), ("a b", "word"), ("春风，吹", "clause")],
)
def test_the_text_decides_what_is_looked_for_first(text, name):
    assert usual_property(tuple(text)) == name
