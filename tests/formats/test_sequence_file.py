from dataclasses import replace

import numpy as np
import pytest

from lstmsim import InputError, load
from lstmsim.formats.sequence_file import read_sequence
from lstmsim.formats.tables.options import TableOptions
from lstmsim.model.readers import Numbers

WORDS = load("untrained-rnn")
ONE, TWO = (load(f"untrained-rnn:reads=numbers,inputs={width}") for width in (1, 2))
TABLE = "Date,Low,High,Sky\n2024-01-02,3,4,rain\n2024-01-01,0.1,2,sun\n"


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        if isinstance(content, np.ndarray):
            np.save(tmp_path / name, content)
        else:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("The cat’s fish …, was good.", "cp1252"),
        ("The cats\nwere full.", "utf-16"),
        ("那只猫吃了鱼，已经饱了。", "gbk"),
        ("那只猫吃了鱼。", "utf-8-sig"),
        ("−3 ℃, №5 → ✅", "utf-8-sig"),
        ("[PAD]\n<unk>\ncafé\n猫\nu.s.\n7", "utf-8"),
        ("The cats were full. Guë Mîmô-Tuçdîsâ", "utf-8"),
        ("((([[[]]])))", "ascii"),
    ],
)
def test_text_reads_as_notepad_saves_it(saved, text, encoding):
    path = saved("a.txt", (text + "\n").replace("\n", "\r\n").encode(encoding))
    assert read_sequence(path, WORDS).text == text


@pytest.mark.parametrize(
    ("name", "content", "model", "columns", "typed"),
    [
        ("a.CSV", TABLE, TWO, [], "[0.1, 2] [3, 4]"),
        ("a.csv", TABLE, TWO, ["high", "low"], "[2, 0.1] [4, 3]"),
        ("a.csv", TABLE, replace(ONE, reader=Numbers(columns=("High",))), [], "2 4"),
        ("a.csv", TABLE, WORDS, ["sky"], "sun rain"),
        ("a.csv", "0.5,-1,2\n", ONE, [], "0.5 -1 2"),
        ("a.txt", TABLE.replace(",", "\t").encode("utf-16"), TWO, [], "[0.1, 2] [3, 4]"),
        ("a.txt", "1e-3 2\n3 4\n", TWO, [], "1e-3 2\n3 4"),
        ("a.npy", np.array([1 / 3, 2]), ONE, [], f"{1 / 3} 2"),
        ("a.npy", np.array([[[1, 2], [3, 4]]]), TWO, [], "[1, 2] [3, 4]"),
        ("a.npy", np.array([[1, 3], [2, 4]], ">f4").T, TWO, [], "[1, 2] [3, 4]"),
    ],
)
def test_a_file_becomes_what_one_would_type(saved, name, content, model, columns, typed):
    options = TableOptions(columns=tuple(columns))
    assert read_sequence(saved(name, content), model, options).text == typed


@pytest.mark.parametrize(
    ("name", "content", "model", "cause"),
    [
        ("a.csv", TABLE, ONE, "Pick 1 of the columns: “Low”, “High”"),
        ("a.csv", TABLE, WORDS, "Pick 1 of the columns: “Date”"),
        ("a.csv", "a\n1\n2\n", TWO, "2 numbers a step, and the table has 1"),
        ("a.csv", "n\n" + "1\n" * 20_001, ONE, "too long"),
        ("a.csv", "text,label\nA fine old film,1\nNot worth the time,0\n", ONE, "texts .* labels"),
        ("a.csv", "review,sentiment\ngood,1\nbad,0\n", ONE, "texts .* labels"),
        ("a.txt", "1 10² 3", ONE, "“²” is not a digit"),
        ("a.txt", "1 2 three", ONE, "“three” at step 3"),
        ("a.txt", bytes(range(256)) * 9, WORDS, "not readable as text"),
        ("a.npy", np.zeros((2, 5)), TWO, r"\(sequences, steps, 2\), not \(2, 5\)"),
        ("a.npy", np.zeros((5, 2)), ONE, "5 sequences of 2 steps"),
        ("a.npy", np.array([1, np.nan]), ONE, "step 2"),
        ("a.npy", np.zeros(0), ONE, "empty"),
        ("a.npy", np.array([{}, 1], object), ONE, "not a whole NumPy array"),
        ("a.npy", b"\x93NUMPY", ONE, "not a whole NumPy array"),
        ("a.npy", b"", ONE, "not a whole NumPy array"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_file_that_does_not_fit_is_named_with_the_cause(saved, name, content, model, cause):
    with pytest.raises(InputError, match=f"^{name}: .*{cause}"):
        read_sequence(saved(name, content), model)


@pytest.mark.parametrize(
    ("shape", "model", "typed"), [((3, 2, 2), TWO, "[4, 5] [6, 7]"), ((4, 3), ONE, "3 4 5")]
)
def test_one_of_an_arrays_sequences_is_picked_by_its_number(saved, shape, model, typed):
    path = saved("a.npy", np.arange(12).reshape(shape))
    assert read_sequence(path, model, number=2).text == typed
    with pytest.raises(InputError, match="not 5"):
        read_sequence(path, model, number=5)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.txt"):
        read_sequence(tmp_path / "gone.txt", WORDS)
