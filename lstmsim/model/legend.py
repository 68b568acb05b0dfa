"""A name and a look for each of the models that are drawn together. A name says what differs."""

import re
from collections.abc import Sequence
from itertools import cycle
from os.path import commonprefix
from string import ascii_uppercase
from typing import NamedTuple

from lstmsim.cells import CELLS
from lstmsim.design import Design
from lstmsim.model.model import Model
from lstmsim.support.language import tr

SPARE_COLOURS = ("simplified", "peephole", "coupled", "gru", "rnn", "mingru", "text")
"""For a model whose cell's colour is taken. Those of the cells on show are left out."""
LONGEST_WHOLE = 20


class Key(NamedTuple):
    """A model's entry in a legend."""

    name: str
    role: str
    """Of its colour."""
    rank: int = 0
    """How many models before it have its cell. Each rank has its own dashes."""


class _Traits(NamedTuple):
    """What could set a model apart, in words. An empty one goes without saying."""

    cell: str
    source: str
    """Its data, its file or the user's word for it."""
    shape: Sequence[str]
    start: Sequence[str]
    history: Sequence[str] = ("", "", "")
    """Its race, its checkpoint and its seed."""


def legend(subjects: Sequence[Design | Model], labels: Sequence[str] = ()) -> list[Key]:
    """Such as "RNN", "LSTM (forget bias 0)" and "LSTM (forget bias 3)", with a library's labels."""
    traits = list(map(_traits, subjects, labels or [""] * len(subjects)))
    cells, said = [each.cell for each in traits], [list[str]() for _ in traits]

    def tell(rows: Sequence[Sequence[str]], groups: Sequence[object]) -> None:
        """Add to each name those words of its row that differ within its group."""
        for words, row, group in zip(said, rows, groups, strict=True):
            peers = [other for other, its in zip(rows, groups, strict=True) if its == group]
            columns = zip(row, zip(*peers, strict=True), strict=True)
            words += [
                _own_part(text, alike) for text, alike in columns if text and {*alike} - {text}
            ]

    tell([[each.source] for each in traits], [None] * len(traits))
    tell([each.shape for each in traits], [each.source for each in traits])
    tell([each.start for each in traits], [(each.source, each.cell) for each in traits])
    for last_resort in (*zip(*(each.history for each in traits), strict=True), ascii_uppercase):
        names = [(cell, *words) for cell, words in zip(cells, said, strict=True)]
        tell([[text] for text in last_resort[: len(names)]], names)
    keys, spare = [], cycle(colour for colour in SPARE_COLOURS if colour not in cells)
    for index, (cell, words) in enumerate(zip(cells, said, strict=True)):
        name, rank = tr(CELLS[cell].title), cells[:index].count(cell)
        name = f"{name} ({', '.join(words)})" if words else name
        keys.append(Key(name, next(spare) if rank else cell, rank))
    return keys


def shape_words(units: Sequence[int], bidirectional: bool, attention: bool) -> list[str]:
    """`units` are those of each layer."""
    size = tr("1 unit") if units == [1] else tr("{units} units", units="+".join(map(str, units)))
    return [size, tr("bidirectional") * bidirectional, tr("attention") * attention]


def shape_of(model: Model) -> list[str]:
    levels = model.network.levels
    return shape_words([level[0].units for level in levels], len(levels[0]) > 1, model.attends)


def _traits(subject: Design | Model, label: str) -> _Traits:
    if isinstance(subject, Design):
        units = [subject.units] * subject.layers
        shape = shape_words(units, subject.bidirectional, subject.attention)
        return _Traits(subject.cell, "", shape, subject.start_words())
    cell, about = subject.network.layers[-1].name, subject.about
    title = tr(CELLS[cell].title)
    source, race, update = label.removeprefix(f"{title} "), list[str](), ""
    if label.startswith(title) and label.count(" · ") > 1:  # as a race names its checkpoints
        _, source, *race, update = label.split(" · ")
    history = " ".join(race), update, tr("seed {seed}", seed=about.seed)
    return _Traits(
        cell, source, shape_of(subject), (about.design or Design()).start_words(), history
    )


def _own_part(text: str, alike: Sequence[str]) -> str:
    """Of a long text, what it does not share with the likest: "…epoch_20.pt"."""
    if len(text) <= LONGEST_WHOLE:
        return text
    shared = max(len(commonprefix([text, other])) for other in alike if other != text)  # noqa: RUF071
    starts = [word.start() for word in re.finditer(r"[^\W_]+", text) if word.start() <= shared]
    cut = starts[-2] if len(starts) > 2 else 0  # one shared word says what the next one is
    return f"…{text[cut:]}" if cut else text
