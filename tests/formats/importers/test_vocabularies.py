import json

import numpy as np
import pytest

import lstmsim
from import_checks import assert_close, assumed, language_model, lstm_tensors, notes, top_states
from lstmsim import InputError

WORDS = ["[PAD]", "<unk>", "the", "café", "猫", "u.s.", "<eos>", "7"]
IDS = {word: index for index, word in reversed(list(enumerate(WORDS)))}
FILES = {
    "list.json": json.dumps(WORDS),
    "ids.json": json.dumps(IDS),
    "tokens.json": json.dumps(dict(enumerate(WORDS))),
    "nested.json": json.dumps({"model": {"type": "WordLevel", "vocab": IDS}}),
    "keras.json": json.dumps({"config": {"word_index": json.dumps(IDS | {"rare": 8})}}),
    "json.txt": json.dumps(IDS, indent=1),
    "lines.txt": "\n".join(WORDS),
    "notepad.txt": "\ufeff" + " \r\n".join(WORDS) + "\r\n  \r\n",
    "one-line.txt": " ".join(WORDS),
    "ids.tsv": "\n".join(f"{word}\t{index}" for word, index in IDS.items()),
    "excel.csv": "token,id\r\n" + "".join(f'"{word}",{index}\r\n' for word, index in IDS.items()),
    "ids-first.txt": "\n".join(f"{index} {word}" for word, index in IDS.items()),
    "counts.txt": "\n".join(f"{word} {900 - 7 * index}" for index, word in enumerate(WORDS)),
}


@pytest.mark.parametrize("name", FILES)
def test_every_way_to_save_a_vocabulary_gives_the_same_ids(name, tmp_path):
    (tmp_path / name).write_bytes(FILES[name].encode())
    model = lstmsim.load(language_model(8), vocabulary=tmp_path / name)
    assert model.reader.tokens == tuple(WORDS)
    assert model.read("The U.S. café 猫 dog <eos>").inputs[:, 0].tolist() == [2, 5, 3, 4, 1, 6]


def test_a_list_of_characters_keeps_its_space(tmp_path):
    (tmp_path / "characters.txt").write_text("a\n \n{\n")
    model = lstmsim.load(language_model(3), vocabulary=tmp_path / "characters.txt")
    assert model.reader.tokens == ("a", " ", "{")


@pytest.mark.parametrize("tokens", ["()[", ["", "a.b", "<x>"], ["", "one", "two"]])
def test_any_vocabulary_gets_an_example_and_an_empty_token_stands_in_for_nothing(tokens):
    model = lstmsim.load(language_model(3), vocabulary=list(tokens))
    assert len(model.run(model.about.example)) >= 2
    with pytest.raises(InputError, match="does not know"):
        model.read("z")


def test_ids_from_one_leave_the_first_row_unnamed():
    model = lstmsim.load(language_model(4), vocabulary={"a": 1, " ": 2, "\n": 3})
    assert model.read("a \n").inputs[:, 0].tolist() == [1, 2, 3]
    assert (assumed(model)["tokens"], "unnamed-tokens" in notes(model)) == ("characters", True)


@pytest.mark.parametrize(
    ("vocabulary", "cause"),
    [
        (WORDS[1:], "7 tokens, but the embedding has 8 rows"),
        (IDS | {"more": 8}, "9 tokens, but the embedding has 8 rows"),
        ([*WORDS[1:], "the"], "“the” twice"),
        ([*WORDS[2:], "##ing", "##ed"], "pieces of words"),
        ({"the": 5, "a": 5}, "no vocabulary"),
    ],
)
def test_a_vocabulary_that_could_be_misread_is_refused(vocabulary, cause):
    with pytest.raises(InputError, match=cause):
        lstmsim.load(language_model(8), vocabulary=vocabulary)


def test_a_checkpoint_with_a_vocabulary_that_does_not_fit_takes_ids_and_says_why():
    model = lstmsim.load({"model": language_model(9), "vocab": WORDS})
    assert model.read("0 8").inputs[:, 0].tolist() == [0, 8]
    assert "8 tokens, but the embedding has 9 rows" in str(model.about.summary.notes[0])


def test_a_model_without_an_embedding_reads_characters_as_one_hot_vectors():
    weights = lstm_tensors("", 3, 4)
    model = lstmsim.load({"model": weights, "chars": "abc"})
    expected = top_states(lstmsim.load(weights), np.eye(3)[[2, 0, 1]])
    assert_close(model.run("cab").layers[0]["hidden_state"], expected)
