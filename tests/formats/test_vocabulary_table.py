"""Vocabularies in tables, and ids that are not written as plain integers."""

import pytest

from lstmsim import InputError
from lstmsim.formats import vocabulary_file
from lstmsim.model.readers import Vocabulary


@pytest.mark.parametrize(
    "text",
    [
        'token,id\nthe,1\n",",2\n10,3\n',
        'the ,1\n",",2\n10,3',
        "the,1\n,,2\n10,3\n",
        '"token","id"\n"the","1"\n",","2"\n"10","3"\n',
        "Our words\n\nid;word;\n1.0;the;\n;;\n2.0;,;\n3.0;10;\n",
        ',word,count,word_id\n0,the,90,1\n1,",",70,2\n2,10,4,3\n',
        "token\ttag\tid\n10\tnumber\t3\nthe\tarticle\t1\n,\tmark\t2\n",
    ],
)
def test_a_table_gives_each_token_its_id(text, tmp_path):
    (path := tmp_path / "vocab.csv").write_text(text)
    assert vocabulary_file.read(path).by_id == {1: "the", 2: ",", 3: "10"}


@pytest.mark.parametrize("text", [",word,count\n0,the,90\n1,cat,7\n", "the,90,30\ncat,7,2\n"])
def test_counts_and_the_row_numbers_of_pandas_are_not_ids(text, tmp_path):
    (path := tmp_path / "vocab.csv").write_text(text)
    listing = vocabulary_file.read(path)
    assert listing.by_id == {0: "the", 1: "cat"} and not listing.numbered


def test_an_accent_that_the_vocabulary_stores_apart_matches_the_typed_one():
    assert Vocabulary(("a", "cafe\u0301")).read("Caf\xe9").inputs.tolist() == [[1]]


def test_two_columns_that_could_be_the_ids_are_not_guessed_between(tmp_path):
    (path := tmp_path / "vocab.csv").write_text("0,the,1\n1,cat,2\n")
    with pytest.raises(InputError, match='"token" and "id"'):
        vocabulary_file.read(path)


@pytest.mark.parametrize("ids", [("0", "1"), (0.0, 1.0)])
def test_ids_may_be_text_or_floats(ids):
    listing = vocabulary_file.read(dict(zip(("the", "cat"), ids, strict=True)))
    assert listing.by_id == {0: "the", 1: "cat"}
