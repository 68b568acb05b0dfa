"""Hold an imported model against what its own framework printed for the same input."""

import re
import time
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from itertools import product
from typing import NamedTuple

import numpy as np

from lstmsim.model.model import Model
from lstmsim.model.summary import Assumption, Summary
from lstmsim.model.trace import Trace
from lstmsim.nn.activations import log_softmax
from lstmsim.support import limits
from lstmsim.support.arrays import Array
from lstmsim.support.cancellation import pause
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr

Options = dict[str, str]

SEARCH_SECONDS = 20.0
_MOST_CHANGES = 4
_FLOAT32_ERROR = 2e-5
_COARSEST_ROUNDING = 0.005
_USUAL_LENGTHS = (*range(2, 61), *range(70, 301, 10), 64, 128, 256, 400, 500, 512, 1000)

_NUMBER = re.compile(r"(?<![\w.])([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?)(?!\.?\w)( ?%)?")
# What PyTorch, NumPy, TensorFlow, a notebook and Keras's progress bar print round the values.
_CLUTTER = re.compile(
    r"shape=\([^)]{0,80}\)|grad_fn=<\w*>|device='[^']{0,20}'|Out ?\[\d+\]|^.{0,200}s/step.*$"
    r"|torch\.Size\([^)]{0,80}\)|^(>>> |In ?\[\d+\]:).*$",
    re.MULTILINE,
)


class Pasted(NamedTuple):
    values: Array
    rounding: Array
    """How far printing may have moved each."""

    @staticmethod
    def parse(text: str) -> "Pasted":
        limits.check_text(text)
        if "..." in text or "…" in text:
            raise InputError(tr("The output was printed in part. Print it with .tolist()."))
        text = _CLUTTER.sub(" ", text.replace("−", "-"))
        numbers = [Decimal(n).scaleb(-2 * bool(percent)) for n, percent in _NUMBER.findall(text)]
        if not numbers:
            raise InputError(tr("There is no number in this. Paste what your model printed."))
        values = np.array(numbers, float)
        places = np.array([number.as_tuple().exponent for number in numbers], float)
        if not re.search(r"[\d.][eE][-+]?\d", text):  # NumPy drops zeros from the ends of decimals
            places[:] = places.min()
        coarsest = _COARSEST_ROUNDING * np.maximum(1, abs(values))
        return Pasted(values, np.minimum(10 ** places.clip(max=300) / 2, coarsest))

    def difference(self, trace: Trace) -> float | None:
        """The largest from the nearest of the run's outputs, or None if none has as many values."""
        return min((float(abs(d).max()) for d in self._differences(trace)), default=None)

    def matches(self, trace: Trace) -> bool:
        allowed = self.rounding + _FLOAT32_ERROR * (1 + abs(self.values))
        return any((abs(each) <= allowed).all() for each in self._differences(trace))

    def _differences(self, trace: Trace) -> Iterator[Array]:
        for output in _printable(trace, len(self.values)):
            if output.size == self.values.size:
                yield output.ravel() - self.values


def _printable(trace: Trace, count: int) -> Iterator[Array]:
    """What a framework may return, at the last step or at all: it may stop short of the softmax."""
    head, top = trace.run.network.head, trace.padded.top
    width = head.outputs if head else top.shape[1]
    tokens = trace.first + np.arange(len(trace))
    for steps in ([trace.answer_step(-1)], [-1], np.arange(len(top)), tokens):
        if width * len(steps) != count:
            continue
        if head is None:
            yield top[steps]
            continue
        logits = head.logits_from(head.pooled(top)[steps])
        outputs = head.activate(logits)[..., 0]
        yield from (trace.model.unscaled(outputs), outputs, logits)
        if head.activation == "softmax":
            yield log_softmax(logits)


class Remedy(NamedTuple):
    options: Options
    """To open the file with."""
    changes: tuple[Assumption, ...]

    def __str__(self) -> str:
        return "; ".join(map(str, self.changes))


@dataclass(frozen=True)
class Verdict:
    matches: bool
    count: int
    difference: float | None
    has_prediction: bool
    remedies: tuple[Remedy, ...] = ()
    """Each of the fewest changes to the assumptions that make it match."""
    tried: int = 0

    def lines(self) -> list[str]:
        if self.matches:
            said = tr("It matches, to the digits that you pasted.")
            states = tr("The top layer's hidden states match. There is no prediction to compare.")
            return [said if self.has_prediction else states]
        if self.difference is None:
            lines = [tr("It does not match: no output has {count:,} value(s).", count=self.count)]
        else:
            lines = [tr("It does not match: it is off by up to {gap:.2g}.", gap=self.difference)]
        lines += [tr("It matches with “{changes}”.", changes=r) for r in self.remedies[:3]]
        if len(self.remedies) > 1:
            lines.append(tr("Check another input to tell these apart."))
        if not self.remedies:
            if self.tried:
                lines.append(tr("Nor do {count:,} other sets of assumptions.", count=self.tried))
            lines.append(tr("See that your model is in evaluation mode and gets the same input."))
        return lines


def check(
    model: Model,
    text: str,
    printed: str,
    reopen: Callable[[Options], Model] | None = None,
    options: Mapping[str, str] | None = None,
) -> Verdict:
    """`reopen` opens the model's file with other `options`, so that other answers can be tried."""
    pasted, trace = Pasted.parse(printed), model.run(text)
    matches, remedies, tried = pasted.matches(trace), list[Remedy](), 0
    if reopen and not matches:
        remedies, tried = search(
            model, lambda other: pasted.matches(other.run(text)), reopen, dict(options or {})
        )
    difference, has_head = pasted.difference(trace), model.network.head is not None
    return Verdict(matches, len(pasted.values), difference, has_head, tuple(remedies), tried)


def search(
    model: Model,
    fits: Callable[[Model], bool],
    reopen: Callable[[Options], Model],
    options: Options,
    keep: Container[str] = (),
) -> tuple[list[Remedy], int]:
    """The fewest changes that make it fit, and how many were tried. Topics in `keep` stay."""
    remedies, tried = list[Remedy](), 0
    for round_ in _alternatives(model, options, reopen, keep):
        for remedy, other in round_:
            tried += 1
            with suppress(InputError):  # with these answers it reads another kind of input
                remedies += [remedy] * fits(other)
        if remedies:
            break
    return remedies, tried


def _alternatives(
    model: Model, options: Options, reopen: Callable[[Options], Model], keep: Container[str]
) -> Iterator[Iterator[tuple[Remedy, Model]]]:
    """Rounds of the model with one answer changed, then with two, and so on while time lasts."""
    deadline, seen = time.monotonic() + SEARCH_SECONDS, {frozenset(options.items())}
    reached = [(Remedy(options, ()), model.about.summary)]

    def opened(remedies: Iterable[Remedy]) -> Iterator[tuple[Remedy, Model]]:
        for remedy in remedies:
            pause()
            if (key := frozenset(remedy.options.items())) in seen or time.monotonic() > deadline:
                continue
            seen.add(key)
            if remedy.changes[-1].topic in keep:
                continue
            with suppress(InputError):
                yield remedy, reopen(remedy.options)

    def next_round() -> Iterator[tuple[Remedy, Model]]:
        further = [each for remedy, summary in reached for each in _one_further(remedy, summary)]
        reached.clear()
        for remedy, other in opened(further):
            reached.append((remedy, other.about.summary))
            yield remedy, other

    yield next_round()
    yield opened(_other_lengths(options, model.about.summary))
    yield from (next_round() for _ in range(_MOST_CHANGES - 1))


def _other_lengths(options: Options, summary: Summary | None) -> Iterator[Remedy]:
    """A file without a length has lost the one that its input was padded or cut to."""
    if summary and (asked := summary.find("length")) and asked.options[0] == "any":
        sides = [[], [Assumption("padding", "back", ())]][: 1 + bool(summary.embedding)]
        for side, length in product(sides, _USUAL_LENGTHS):
            changes = (*side, Assumption("length", str(length), ()))
            yield Remedy(options | {each.topic: each.answer for each in changes}, changes)


def _one_further(remedy: Remedy, summary: Summary | None) -> Iterator[Remedy]:
    if summary is None:
        return
    changed = {change.topic for change in remedy.changes}
    for each in summary.assumptions:
        for answer in each.options if each.topic not in changed else ():
            if answer != each.answer:
                options = summary.changed(remedy.options, each.topic, answer)
                kept = (change for change in remedy.changes if change.topic in options)
                yield Remedy(options, (*kept, Assumption(each.topic, answer, each.options)))


def network_input(trace: Trace) -> str:
    """What the network was given, after cutting, scaling and padding, as a batch of one."""
    return str(np.moveaxis(trace.padded.inputs, -1, 0).tolist())
