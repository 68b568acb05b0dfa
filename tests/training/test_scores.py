"""The quoted scores, against scikit-learn and against plain runs."""

import json

import numpy as np
import pytest

import lstmsim
from lstmsim.tasks.labelled import Labelled
from lstmsim.tasks.own_text import OwnLines, OwnText
from lstmsim_ui.cli.main import main
from references import reviews, spam_table

TEXTS, LABELS = reviews(200)
LABELS = ["odd" if n % 9 == 0 else label for n, label in enumerate(LABELS)]


@pytest.fixture
def table(tmp_path):
    rows = map(",".join, zip(TEXTS, LABELS, strict=True))
    (path := tmp_path / "reviews.csv").write_text("\n".join(["text,label", *rows]))
    return path


@pytest.mark.parametrize("whole", [False, True])
def test_a_classifiers_scores_are_scikit_learns(table, whole):
    metrics = pytest.importorskip("sklearn.metrics")
    model = lstmsim.train(table, label="label", updates=40, units=8)
    found = lstmsim.score(model, table, label="label") if whole else model.about.facts["report"]
    rows = range(len(TEXTS)) if whole else Labelled(TEXTS, LABELS).test_rows
    true = [LABELS[row] for row in rows]
    said = [model.labels[model.run(TEXTS[row]).outputs()[-1].argmax()] for row in rows]
    assert found["classes"] == ["bad", "good", "odd"] and len(set(said)) > 1
    assert found["confusion"] == metrics.confusion_matrix(true, said).tolist()
    assert found["recall"] == pytest.approx(metrics.recall_score(true, said, average=None))
    assert found["balanced_accuracy"] == pytest.approx(metrics.balanced_accuracy_score(true, said))
    assert found["accuracy"] == pytest.approx(metrics.accuracy_score(true, said))
    assert np.sum([*found["counts"].values()], axis=0).tolist() == [
        LABELS.count(name) for name in found["classes"]
    ]


def test_the_command_leads_with_balanced_accuracy_and_counts_the_duplicates(tmp_path, capsys):
    (path := tmp_path / "mail.csv").write_text(spam_table())
    data, saved = ["--input", str(path), "--label", "label"], str(tmp_path / "mail.safetensors")
    assert main(["train", *data, "--updates", "10", "-o", saved]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[0] == "balanced accuracy 50%"
    assert "spam 1 0 0% 1 0 1 98" in lines
    assert any(line.startswith("Too few to tell") for line in lines)
    assert main(["score", "--model", saved, *data, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["confusion"] == [[100, 0], [100, 0]]


def test_a_class_that_the_file_lacks_has_no_recall(table):
    model = lstmsim.train(table, label="label", updates=1, units=2)
    table.write_text(table.read_text().replace(",odd", ",bad"))
    found = lstmsim.score(model, table, label="label")
    assert found["recall"][2] is None
    assert found["balanced_accuracy"] == np.mean(found["recall"][:2])


def bits(model, pieces):
    chances = [
        model.run(piece[:-1]).prediction(t)[token]
        for piece in pieces
        for t, token in enumerate(piece[1:])
    ]
    return -np.log2(chances).mean()


def test_a_texts_bits_are_those_of_its_end_which_does_not_pick_the_checkpoint(tmp_path):
    known, reports = "abcab" * 80, []
    for end in ("abcab" * 4 + "a", "cba" * 7):
        (path := tmp_path / "a.txt").write_text(known[:399] + end)
        model = lstmsim.train(path, updates=20, units=4, gap=10)
        reports.append(model.about.facts["report"])
        assert reports[-1]["bits"] == pytest.approx(bits(model, [end[:11], end[10:]]), rel=1e-5)
    assert reports[0]["loss"] == reports[1]["loss"]
    path.write_text(text := "bca" * 20 + "a")
    pieces = [text[at : at + 11] for at in range(0, 60, 10)]
    assert lstmsim.score(model, path)["bits"] == pytest.approx(bits(model, pieces), rel=1e-5)


def test_lines_are_tested_apart_unless_their_race_is_older_than_the_test():
    text = "\n".join("abcdefghij")
    new, old = OwnLines(text), OwnLines(text, has_test=False)
    assert "e" in old.reader.tokens and "e" not in new.reader.tokens
    assert len(OwnText("ab" * 100, has_test=False).held_out) == 20


def test_a_forecaster_is_scored_on_every_row_after_its_first_window():
    values = np.random.default_rng(0).normal(size=60).cumsum()
    model = lstmsim.train(values, updates=2, units=3, gap=5)
    found = lstmsim.score(model, values)
    said = [model.run(values[t - 5 : t]).prediction(-1)[0] for t in range(5, 60)]
    assert found["error"] == pytest.approx(abs(said - values[5:]).mean(), rel=1e-5)
    assert found["repeating_error"] == pytest.approx(abs(np.diff(values[4:])).mean())
    assert "linear_error" not in found
    with pytest.raises(lstmsim.InputError, match="Scoring takes no `updates=`"):
        lstmsim.score(model, values, updates=3)
