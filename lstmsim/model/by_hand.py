"""A small model whose weights a person types in."""

from dataclasses import replace
from typing import Literal

import msgspec
import numpy as np

from lstmsim.cells import LSTM, CellName
from lstmsim.design import Design
from lstmsim.model.about import About, StepTarget
from lstmsim.model.model import Model
from lstmsim.model.readers import Numbers, Vocabulary
from lstmsim.model.readers.numbers import as_text
from lstmsim.model.readers.tokens import split
from lstmsim.support.errors import InputError
from lstmsim.support.language import phrase, quoted, tr
from lstmsim.support.limits import check_range

MOST_UNITS = 6
MOST_SYMBOLS = 8
"""Also the most numbers a step, and the most outputs."""

Output = Literal["none", "linear", "sigmoid", "softmax"]
LOSSES = {False: phrase("Mean squared error"), True: phrase("½(y − ŷ)², summed")}
"""By `About.half_loss`."""


class Blueprint(msgspec.Struct, frozen=True):
    cell: CellName = LSTM.name
    units: int = 1
    inputs: int | str = 1
    """How many numbers a step, or the symbols: "helo", or words such as "the cat sat"."""
    output: Output = "none"
    outputs: int = 1
    """A softmax after symbols has one for each symbol instead."""
    activation: Literal["tanh", "relu"] = "tanh"
    half_loss: bool = False

    def build(self) -> Model:
        """The model with every weight at 0."""
        check_range(tr("The number of units"), self.units, 1, MOST_UNITS)
        reader: Numbers | Vocabulary
        if isinstance(self.inputs, str):
            reader = symbols_of(self.inputs)
            width, example = len(reader.tokens), reader.separator.join(_pieces(self.inputs))
        else:
            check_range(tr("Numbers a step"), self.inputs, 1, MOST_SYMBOLS)
            reader, width = Numbers(self.inputs), self.inputs
            example = as_text([[value] * width for value in (1.0, 0.5, -1.0)])
        softmax = self.output == "softmax"
        spells = softmax and isinstance(reader, Vocabulary)
        outputs = width if spells else self.outputs
        if self.output != "none":
            check_range(tr("The number of outputs"), outputs, 1 + softmax, MOST_SYMBOLS)
        design = Design(self.cell, self.units, activation=self.activation)
        network = design.build(0, width, outputs=outputs).map(np.zeros_like)
        assert network.head
        head = None if self.output == "none" else replace(network.head, activation=self.output)
        classes = tuple(str(n + 1) for n in range(outputs)) if softmax and not spells else ()
        goal: Literal["next-token"] | None = "next-token" if spells else None
        half = self.half_loss and not softmax
        about = About("by-hand", goal=goal, example=example, classes=classes, half_loss=half)
        return Model(replace(network, head=head), reader, about)


def symbols_of(text: str) -> Vocabulary:
    """The distinct symbols of a text, in order. With no space or comma, each letter is one."""
    symbols = tuple(dict.fromkeys(_pieces(text)))
    check_range(tr("The number of symbols"), len(symbols), 2, MOST_SYMBOLS)
    return Vocabulary(symbols, "characters" if max(map(len, symbols)) == 1 else "words")


def _pieces(text: str) -> list[str]:
    pieces = [piece for piece in split(text, "words") if piece not in (",", ";")]
    return split(pieces[0], "characters") if len(pieces) == 1 else pieces


def target_width(model: Model) -> int:
    """How many numbers a step's target has. With no output layer, it is for the hidden state."""
    network = model.network
    return network.head.outputs if network.head else sum(c.units for c in network.levels[-1])


def with_targets(model: Model, targets: dict[int, StepTarget]) -> Model:
    """The model with other targets at some steps (from 0)."""
    known = dict(enumerate(model.about.targets)) | targets
    last = max((step for step, target in known.items() if target is not None), default=-1)
    return check_targets(model.with_about(targets=tuple(map(known.get, range(last + 1)))))


def check_targets(model: Model) -> Model:
    labels, width = model.labels, target_width(model)
    for step, target in enumerate(model.about.targets, 1):
        if target is None:
            continue
        if labels and target not in labels:
            names = ", ".join(labels)
            raise InputError(
                tr("{name} is not one of: {names}.", name=quoted(str(target)), names=names)
            )
        if not labels and (
            isinstance(target, str) or len(target) != width or not np.isfinite(target).all()
        ):
            raise InputError(
                tr("The target of step {step} must be {count} numbers.", step=step, count=width)
            )
    return model
