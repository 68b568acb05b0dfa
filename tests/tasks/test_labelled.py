from dataclasses import replace
from random import Random

import numpy as np
import pytest

import lstmsim
from lstmsim import InputError
from lstmsim.design import Design
from lstmsim.model.about import About
from lstmsim.model.answers import answer_values
from lstmsim.model.model import Model
from lstmsim.model.padding import Padding
from lstmsim.nn.operations import MaxOverTime, MeanOverTime
from lstmsim.tasks.labelled import Labelled
from lstmsim.training.batch_loss import loss_and_gradients
from lstmsim.training.loop import evaluate, last_outputs
from references import public_file, reviews

TEXTS, LABELS = reviews(120)
TASK = Labelled(TEXTS, LABELS)


def classifier(kind):
    """An untrained model in float64, of one of the kinds that can be opened."""
    design = Design("lstm", 3, layers=2, bidirectional="two-way" in kind)
    network = design.build(1, 4, len(TASK.reader.tokens), 1 if "sigmoid" in kind else 2, "softmax")
    head, padding = network.head, None
    head = replace(head, activation="sigmoid") if "sigmoid" in kind else head
    for name, pooling in {"mean": MeanOverTime(), "max": MaxOverTime()}.items():
        head = replace(head, before=(pooling,)) if name in kind else head
    for side in {"front", "back"} & set(kind.split()):
        padding = Padding(7, side, side, masked_levels=2 * ("masked" in kind))
    about = About(classes=TASK.classes, padding=padding)
    model = Model(replace(network, head=head), TASK.reader, about)
    start = [{"cell_state": [0.5, -1, 2]}] * len(network.layers)
    return model.with_start(start) if "started" in kind else model


KINDS = [
    *("plain", "sigmoid", "mean", "two-way", "two-way started", "two-way max"),
    *("front", "back sigmoid", "front masked max", "two-way back masked mean"),
]


@pytest.mark.parametrize("kind", KINDS)
def test_texts_of_unequal_length_get_the_answers_of_their_plain_runs(kind):
    model = classifier(kind)
    task = Labelled(TEXTS, LABELS, origin=model)
    plain = np.array([model.run(TEXTS[row]).outputs()[-1] for row in task.held_out])
    data = task.validation(2)
    assert pytest.approx(plain, abs=1e-12) == last_outputs(model.network, data).T
    right = answer_values(model, plain)[np.arange(len(plain)), data.targets[0]]
    assert evaluate(model.network, task, data).loss == pytest.approx(-np.log(right).mean())
    assert loss_and_gradients(model.network, data).value == pytest.approx(-np.log(right).mean())


@pytest.mark.parametrize("kind", KINDS)
def test_a_batchs_gradient_is_the_slope_of_its_loss(kind):
    model, rng = classifier(kind), np.random.default_rng(0)
    task = Labelled(TEXTS, LABELS, origin=model)
    batch, weights = task.batch(rng, 8, 20), model.network.parameters()
    direction = {name: rng.normal(size=each.shape) for name, each in weights.items()}

    def loss(step):
        moved = {name: weights[name] + step * direction[name] for name in weights}
        return loss_and_gradients(model.network.with_parameters(moved), batch).value

    gradients = loss_and_gradients(model.network, batch).gradients
    slope = sum((gradients[name] * direction[name]).sum() for name in weights)
    assert slope == pytest.approx((loss(1e-6) - loss(-1e-6)) / 2e-6, rel=1e-5)


def test_each_text_is_in_one_part_and_its_copies_in_none():
    copies = [*TEXTS, *(f"  {text.upper()}!" for text in TEXTS), *TEXTS]
    task = Labelled(copies, LABELS * 3)
    parts = task.training, task.held_out, task.test_rows
    assert sorted(TEXTS[r % len(TEXTS)] for rows in parts for r in rows) == sorted(set(TEXTS))
    shares = [len(rows) / len(set(TEXTS)) for rows in parts]
    assert shares == pytest.approx([0.7, 0.1, 0.2], abs=0.02)


def test_the_held_out_texts_do_not_depend_on_the_order_and_add_no_words():
    rows = sorted(
        (label, f"{text} id{n} id{n}")
        for n, (text, label) in enumerate(zip(TEXTS, LABELS, strict=True))
    )
    labels, texts = zip(*rows, strict=True)
    one, other = Labelled(texts, labels), Labelled(texts[::-1], labels[::-1])
    assert {texts[r] for r in one.held_out} == {texts[::-1][r] for r in other.held_out}
    assert set(one.reader.tokens) == set(TASK.reader.tokens)


def test_the_baseline_is_the_commonest_class_and_labels_ignore_case():
    task = Labelled(
        [f"text {n}" for n in range(100)], ["ham"] * 70 + ["Ham ", "ＨＡＭ."] * 5 + ["spam"] * 20
    )
    assert task.classes == ("ham", "spam")
    assert task.baseline(task.validation(5)) == 0.8


def test_mistakes_are_the_held_out_texts_that_the_plain_run_gets_wrong():
    model = classifier("plain")
    said = {row: model.run(TEXTS[row]).prediction(-1) for row in TASK.test_rows}
    wrong = {TEXTS[row] for row, p in said.items() if max(p, key=p.get) != LABELS[row]}
    mistakes = TASK.mistakes(last_outputs(model.network, next(TASK.test())))
    assert {each.text for each in mistakes} == wrong != set()
    assert mistakes[0].probability > mistakes[-1].probability


@pytest.mark.parametrize(
    ("texts", "labels", "cause"),
    [
        (TEXTS[:5], LABELS[:5], "number of texts"),
        (TEXTS, ["one"] * len(TEXTS), "1 different value"),
        (TEXTS, [str(n) for n in range(len(TEXTS))], "120 different value"),
        (["same"] * len(TEXTS), LABELS, "differ from each other"),
    ],
)
def test_a_table_that_cannot_be_learnt_from_is_refused(texts, labels, cause):
    with pytest.raises(InputError, match=cause):
        Labelled(texts, labels)


def test_the_defaults_tell_the_sentences_of_two_books_apart(tmp_path):
    rows = ["sentence\tbook"]
    for book in ("pride-and-prejudice", "the-war-of-the-worlds"):
        text = public_file(f"../texts/{book}.txt").read_text("utf-8").replace('"', "")
        sentences = [s for s in text.replace("\n", " ").split(". ") if 6 < len(s.split()) < 25]
        rows += [f"{sentence}\t{book}" for sentence in Random(0).sample(sentences, 500)]
    (path := tmp_path / "books.tsv").write_text("\n".join(rows), "utf-8")
    assert lstmsim.train(path, label="book").about.facts["accuracy"] > 0.8  # 0.85 to 0.89 by seed
