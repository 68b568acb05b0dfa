"""Say the label of each of the user's own texts."""

import copy
import math
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lstmsim.design import Design
from lstmsim.formats.tables.table import key
from lstmsim.model.about import About
from lstmsim.model.answers import class_count
from lstmsim.model.model import Model
from lstmsim.model.readers import Reader, Tokens, Vocabulary
from lstmsim.model.readers.tokens import Unit, plain, split
from lstmsim.model.readers.words import UNKNOWN, commonest
from lstmsim.support import limits
from lstmsim.support.arrays import Array
from lstmsim.support.cancellation import pause
from lstmsim.support.errors import InputError
from lstmsim.support.language import listed, phrase, quoted, tr
from lstmsim.tasks import origin as origins
from lstmsim.tasks.base import Batch, Excerpt, Task
from lstmsim.tasks.confusion import Confusion
from lstmsim.tasks.genres import GENRES
from lstmsim.tasks.recipe import Recipe

FEWEST_TEXTS = 20
MAX_CLASSES = 200
MAX_VOCABULARY = 5_000
HOLD_OUT_ONE_IN = 5
MOST_HELD_OUT = 1_000
LONGEST_USUAL_GAP = 200
EMBEDDING_SCALE = 0.1
"""Most words are rare. With large first vectors, a model learns those by heart, as noise."""
HIDDEN_SHARE = 0.25
"""Of the words in a batch, this share is read as unknown, so that no one word is relied on."""


class Mistake(NamedTuple):
    text: str
    label: str
    said: str
    probability: float


class Labelled(Task):
    """A model reads a whole text, and answers after its last token."""

    name = "labelled"
    title = phrase("Your labelled texts")
    description = phrase(
        "Say each text's label. A tenth is for validation, and a fifth is the test."
    )
    measure = phrase("right labels")
    chance_label = phrase("commonest class")
    goal = None
    embedding_width = 32
    solved = math.inf

    def __init__(
        self,
        texts: Sequence[str],
        labels: Sequence[str],
        unit: Unit = "words",
        origin: Model | None = None,
        reader: Reader | None = None,
        has_test: bool = True,
    ) -> None:
        limits.check_range(tr("The number of texts"), len(texts), FEWEST_TEXTS, 10**6)
        self.texts, self.labels, self.origin = texts, labels, origin
        self._padding = origin.about.padding if origin else None
        self.classes = _classes_of(origin, labels) if origin else _classes(labels)
        numbers = {_folded(name): number for number, name in enumerate(self.classes)}
        self._answers = np.array([numbers[_folded(label)] for label in labels])
        reader = origin.reader if origin else reader
        readable = [row for row, text in enumerate(texts) if not origins.drops_all(reader, text)]
        self.unreadable = len(texts) - len(readable)
        """How many texts are left out, as the model's tokenizer drops all their words."""
        origins.check_known(self.unreadable, len(texts))
        self.has_test = has_test
        self.training, held_out, test = _split(
            {row: texts[row] for row in readable}, self._answers, has_test
        )
        if reader is None:
            reader = _vocabulary([texts[row] for row in self.training], unit)
        self.reader = reader  # type: ignore[assignment]
        self._inputs = self._read_all(readable)
        self.held_out, self.test_rows = map(self._by_length, (held_out, test or held_out))
        parts = {"training": self.training, "validation": held_out, "test": test}
        sizes = {part: self._count(rows) for part, rows in parts.items() if rows}
        sizes["duplicates"] = self._count(readable) - sum(sizes.values())
        self.counts = {part: each.tolist() for part, each in sizes.items()}
        """Of each class, the texts in each part, and the duplicates that are in none."""
        self.usual_class = int(sizes["training"].argmax())
        self.chance = float((self._answers[self.held_out] == self.usual_class).mean())
        usual_length = np.percentile([len(self._inputs[row]) for row in self.training], 99)
        updates = int(np.clip(round(len(self.training) / 4, -2), 300, 5000))
        gap = int(np.clip(math.ceil(usual_length), 2, LONGEST_USUAL_GAP))
        self.recipe = origins.adapted(GENRES["labels"].recipe, origin, updates=updates, gap=gap)

    def excerpts(self, gap: int) -> list[Excerpt]:
        usual = self.test_rows[len(self.test_rows) // 3]
        return [Excerpt(self.texts[row]) for row in (usual, usual, *self.test_rows)]

    def batch(self, rng: np.random.Generator, size: int, gap: int) -> Batch:
        """Of a text that is longer than `gap`, training reads the beginning."""
        batch = self._together(rng.choice(self.training, size), gap)
        if self.origin or not isinstance(self.reader, Vocabulary) or self.reader.unit != "words":
            return batch
        hidden = rng.random(batch.inputs.shape) < HIDDEN_SHARE
        return replace(batch, inputs=np.where(hidden, self.reader.ids[UNKNOWN], batch.inputs))

    def validation(self, gap: int) -> Batch:
        """Whole texts, however long."""
        return self._together(self.held_out, limits.MAX_TOKENS)

    def test(self) -> Iterator[Batch]:
        for first in range(0, len(self.test_rows), MOST_HELD_OUT):
            yield self._together(self.test_rows[first : first + MOST_HELD_OUT], limits.MAX_TOKENS)

    def all_as_test(self, gap: int) -> "Labelled":
        """Every row counts, as it would in the user's own code."""
        task = copy.copy(self)
        task.test_rows = self._by_length([*self._inputs])
        sizes = self._count(task.test_rows)
        task.counts, task.usual_class = {"test": sizes.tolist()}, int(sizes.argmax())
        return task

    def right(self, outputs: Array, batch: Batch) -> Array:
        right: Array = _by_class(outputs[0]).argmax(axis=0) == batch.targets[0]
        return right

    def baseline(self, data: Batch) -> float:
        return self.chance

    def confusion(self, outputs: Array) -> Confusion:
        """From a model's (outputs, texts) for `test`."""
        said = _by_class(outputs).argmax(axis=0)
        return Confusion.of(self.classes, self._answers[self.test_rows], said)

    def mistakes(self, outputs: Array) -> list[Mistake]:
        """The surest first, from the same."""
        found = []
        for row, shares in zip(self.test_rows, _by_class(outputs).T, strict=True):
            if (said := shares.argmax()) != self._answers[row]:
                names = self.classes[self._answers[row]], self.classes[said]
                found.append(Mistake(self.texts[row], *names, float(shares[said])))
        return sorted(found, key=lambda mistake: -mistake.probability)

    def untrained(self, design: Design, recipe: Recipe) -> Model:
        if self.origin:
            return super().untrained(design, recipe)
        assert isinstance(self.reader, Vocabulary)
        size, classes = len(self.reader.tokens), self.classes
        network = design.build(recipe.seed, self.embedding_width, size, len(classes), "softmax")
        if self.reader.unit == "words" and network.embedding is not None:
            network.embedding[:] *= EMBEDDING_SCALE
        example = self.example(recipe.gap)
        about = About(
            "untrained", self.name, None, (), example, design, recipe.seed, classes=classes
        )
        return origins.in_float32(Model(network, self.reader, about))

    def _count(self, rows: list[int]) -> Array:
        return np.bincount(self._answers[rows], minlength=len(self.classes))

    def _by_length(self, rows: list[int]) -> list[int]:
        """Shortest first, so that texts which are read together need little padding."""
        return sorted(rows, key=lambda row: len(self._inputs[row]))

    def _read_all(self, rows: Sequence[int]) -> dict[int, Array]:
        inputs, unknown, total = {}, 0, 0
        for row in rows:
            pause()
            tokens = self._read(self.texts[row])
            inputs[row] = tokens.inputs[..., 0]
            unknown += len(tokens.unknown) + len(tokens.dropped)
            total += len(tokens) + len(tokens.dropped)
        if self.origin:
            origins.check_known(unknown, total)
        return inputs

    def _read(self, text: str) -> Tokens:
        try:
            tokens = self.reader.read(text)
        except InputError as error:
            raise InputError(f"{quoted(text, 40)}: {error}") from None
        return self._padding.shortened(tokens) if self._padding else tokens

    def _together(self, rows: Sequence[int] | Array, longest: int) -> Batch:
        """Each text with the padding that the model itself adds. Zeros fill up the shorter ones."""
        padding, texts = self._padding, [self._inputs[row][:longest] for row in rows]
        around = [padding.around(len(text)) if padding else (0, 0) for text in texts]
        lengths = np.array([len(text) + sum(pad) for text, pad in zip(texts, around, strict=True)])
        inputs = np.zeros((lengths.max(), *texts[0].shape[1:], len(texts)), texts[0].dtype)
        is_padding = np.ones((lengths.max(), len(texts)), bool)
        ends = lengths - 1
        for column, (text, (before, after)) in enumerate(zip(texts, around, strict=True)):
            inputs[: lengths[column], ..., column] = padding.inputs(text) if padding else text
            is_padding[before : before + len(text), column] = False
            ends[column] -= after if padding and padding.answers_each_step else 0
        batch = Batch(inputs, self._answers[rows][None], ends=ends, lengths=lengths)
        if padding and padding.masked_levels:
            return replace(batch, masked=is_padding, masked_levels=padding.masked_levels)
        return batch


def _by_class(outputs: Array) -> Array:
    """One sigmoid output is the second class's probability."""
    return np.vstack([1 - outputs, outputs]) if len(outputs) == 1 else outputs


def _folded(label: str) -> str:
    """Spam and SPAM are one class, and so are 1 and 1.0."""
    return key(label).removesuffix(".0").removesuffix(".")


def _classes(labels: Sequence[str]) -> tuple[str, ...]:
    """Each in its commonest spelling."""
    spellings: dict[str, str] = {}
    for label, _ in Counter(labels).most_common():
        spellings.setdefault(_folded(label), label.strip())
    if not 2 <= len(spellings) <= min(MAX_CLASSES, len(labels) // 2):
        raise InputError(
            tr(
                "The labels have {count:,} different value(s) in {rows:,} rows. A classifier needs "
                "2 to {most} classes, with several texts in each.",
                count=len(spellings),
                rows=len(labels),
                most=MAX_CLASSES,
            )
        )
    return tuple(spellings[name] for name in sorted(spellings, key=_counting_order))


def _counting_order(label: str) -> tuple[int, str]:
    return len(label) if label.isdecimal() else limits.MAX_TOKENS, label


def _classes_of(model: Model, labels: Sequence[str]) -> tuple[str, ...]:
    origins.head_of(model)
    if not (count := class_count(model)):
        raise InputError(tr("This model is not a classifier, so it cannot learn labels."))
    classes = model.about.classes or tuple(map(str, range(count)))
    known = set(map(_folded, classes))
    if strange := [label for label in dict.fromkeys(labels) if _folded(label) not in known]:
        raise InputError(
            tr(
                "This model has no class {label}. Its classes are: {classes}. Name them as the "
                "table does, or train a new model.",
                label=quoted(strange[0]),
                classes=listed(classes),
            )
        )
    return classes


def _split(texts: Mapping[int, str], answers: Array, has_test: bool) -> tuple[list[int], ...]:
    """The rows for training, validation and the test: 7, 1 and 2 tenths of each class, in whatever
    order the file has them. Texts that differ only in case, spacing or punctuation are copies."""
    copies = defaultdict[str, list[int]](list)
    for row, text in texts.items():
        pause()
        copies[" ".join(re.findall(r"\w+", plain(text).casefold())) or text].append(row)
    shuffled = sorted(copies, key=lambda words: zlib.crc32(words.encode()))
    one_in = max(HOLD_OUT_ONE_IN, len(copies) // MOST_HELD_OUT)
    training, held_out, test, seen = list[int](), list[int](), list[int](), Counter[int]()
    for rows in map(copies.__getitem__, shuffled):
        seen[answer := answers[rows].min()] += 1
        is_apart = seen[answer] % one_in == 2
        if has_test:
            part = test if is_apart else held_out if seen[answer] % (2 * one_in) == 4 else training
            part += {answers[row]: row for row in reversed(rows)}.values()  # one for each label
        elif is_apart:
            held_out.append(rows[0])
        else:
            training += rows
    if not held_out or len(test or held_out) < 2:
        raise InputError(
            tr("Too few of the texts differ from each other to keep any for validation.")
        )
    return training, held_out, test


def _vocabulary(texts: Sequence[str], unit: Unit) -> Vocabulary:
    """A token that one text alone has is read as unknown, like the new tokens of other texts."""
    counts = Counter[str]()
    for text in dict.fromkeys(texts):
        pause()
        counts.update(dict.fromkeys(split(text.lower() if unit == "words" else text, unit), 1))
    known = [token for token in commonest(counts, MAX_VOCABULARY - 1) if counts[token] > 1]
    return Vocabulary((*known, UNKNOWN), unit)
