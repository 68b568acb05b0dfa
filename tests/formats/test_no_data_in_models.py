"""A model's file holds the vocabulary, column names and scaling, and nothing else of the data."""

import pytest

import lstmsim
from canaries import KINDS, ROWS, WORDS, found_in, write_data
from lstmsim.formats.pytorch_export import export_for_pytorch
from lstmsim.lessons.writing import add_scene
from lstmsim.model.readers import Vocabulary
from lstmsim.model.readers.words import STOCK
from lstmsim.session.library import Library
from lstmsim.state import State


@pytest.mark.parametrize("further", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_no_copy_of_a_model_holds_its_data_or_the_files_name(tmp_path, kind, further):
    data, options = write_data(tmp_path, kind)
    assert found_in(data)
    model = lstmsim.train(data, updates=1, units=2, batch=2, **options)
    if further:
        model = lstmsim.train(data, from_=model, updates=1, batch=2, **options | {"read": None})
    (folder := tmp_path / "out").mkdir()
    lstmsim.save(model, folder / "own.safetensors")
    export_for_pytorch(model, folder / "torch.safetensors")
    state = State(model="mine", text=model.about.example)
    add_scene(folder / "lesson.toml", state, Library({"mine": model}))
    files = list(folder.rglob("*.*"))
    assert len(files) == 4
    for path in files:
        assert not found_in(path) and b"patients" not in path.read_bytes()
    saved = lstmsim.load(folder / "own.safetensors")
    tokens = saved.run(saved.about.example).sequence
    assert len(tokens) > 4 and not tokens.unknown


def test_a_scene_of_a_race_leaves_out_the_text_that_it_does_not_show(tmp_path):
    add_scene(tmp_path / "a.toml", State("train", text=ROWS[0], contrast=ROWS[1]), Library())
    assert not found_in(tmp_path / "a.toml")


def test_a_list_of_single_words_is_not_made_into_a_vocabulary(tmp_path):
    (path := tmp_path / "names.txt").write_text("\n".join(WORDS))
    with pytest.raises(lstmsim.InputError, match="copy of the list"):
        lstmsim.train(path, lines=True, read="words")


@pytest.mark.parametrize(
    ("reader", "example"),
    [
        (lstmsim.load("english-lstm").reader, STOCK[0]),
        (lstmsim.load("tang-lstm").reader, "春风吹白云，明月照山水。"),
        (Vocabulary(tuple("\naeinrlsz"), "characters"), "laneri"),
        (Vocabulary(("the", ",", "dog", "barked")), "barked dog the"),
    ],
)
def test_the_example_is_a_sentence_that_the_model_knows_or_its_commonest_tokens(reader, example):
    assert reader.stock_example() == example
