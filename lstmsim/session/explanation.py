"""An influence in words: the answer, its strongest reasons, and what their numbers mean."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from lstmsim.model.answers import answer_names, gives_probabilities
from lstmsim.model.readers.tokens import visible
from lstmsim.model.trace import Trace
from lstmsim.session.card_data import class_title, mention, row_title
from lstmsim.support.language import exact, number, percent, phrase, significant, tr
from lstmsim.what_if.influence import REACH, Influence

CONTEXT = 6
"""How many characters are shown on each side of one, to tell which it is."""
SMALLEST = 0.0005


class Reason(NamedTuple):
    name: str
    place: str
    amount: str
    share: float
    """From −1 to 1, of the strongest influence."""
    told: bool
    """Whether the sentence is about it."""


@dataclass(frozen=True)
class Explanation:
    trace: Trace
    found: Influence
    dates: Sequence[str] = ()

    def answer(self) -> str:
        model, found = self.trace.model, self.found
        if gives_probabilities(model):
            name = (
                mention(found.target) if model.predicts_tokens else class_title(model, found.target)
            )
        elif found.target.isdecimal():
            several = len(answer_names(model)) > 1
            name = tr("output {index}", index=found.target) if several else tr("Output")
        else:
            name = found.target
        if model.forecast_inputs and model.about.horizon > 1:
            output, columns = answer_names(model).index(found.target), model.reader.columns
            name = tr("{count} step(s) ahead", count=model.steps_ahead(output))
            name = f"{columns[model.forecast_inputs[output]]} · {name}" if columns else name
        elif model.about.goal == "next-value":
            name = tr("Next value") if name == tr("Output") else tr("Next {column}", column=name)
        return f"{name}  {self._amount(found.value)}"

    @cached_property
    def _told(self) -> tuple[int, ...] | None:
        """The strongest influence, but not a language model's last token, which is no news."""
        places = [place for place in self.found.strongest(2) if self._matters(place)]
        last = (len(self.found.tokens) - 1,)
        if places[1:] and places[0] == last and self.trace.model.predicts_tokens:
            return places[1]
        return places[0] if places else None

    def sentence(self) -> str:
        """What one of the numbers means."""
        found = self.found
        if not found.strongest(1):
            return tr("Working…") if found.tokens[1:] else tr("Nothing comes before this token.")
        if self._told is None:
            return tr("No single step changes this answer.")
        step, values = self._told[0], (found.value, found.value - found.influence[self._told])
        value, without = map(self._amount, values)
        if value == without:
            in_points = gives_probabilities(self.trace.model)
            value, without = (f"{each:.2%}" if in_points else exact(each) for each in values)
        if found.baseline:
            return tr(
                "With {baseline} in place of {name} ({place}), it would be {without}, not {value}.",
                baseline=self.baseline(self._told[1]),
                name=self._name(*self._told),
                place=self._place(step),
                without=without,
                value=value,
            )
        text = phrase("Without {name} ({place}), it would be {without}, not {value}.")
        name, place = mention(found.tokens[step]), tr("step {step}", step=step + 1)
        return tr(text, name=name, place=place, without=without, value=value)

    def baseline(self, column: int) -> str:
        """What takes the place of an input's numbers, and where that value comes from."""
        assert self.found.baseline
        values, name = self.found.baseline
        return tr("{what} ({where})", what=significant(values[column], 4), where=tr(name))

    def legend(self) -> str:
        in_points = gives_probabilities(self.trace.model)
        what = tr("Percentage points that each adds") if in_points else tr("What each adds")
        if len(self.found.tokens) <= REACH:
            return what
        return tr("{what}, of the last {count}", what=what, count=f"{REACH:,}")

    def reasons(self, count: int) -> list[Reason]:
        """The strongest first."""
        found, in_points = self.found, gives_probabilities(self.trace.model)
        reasons, digits = [], 1 if found.peak >= 0.01 else 2
        for place in filter(self._matters, found.strongest(count)):
            size = float(found.influence[place])
            amount = "+" * (size > 0) + (
                number(size * 100, digits) if in_points else significant(size, 3)
            )
            name, where = self._name(*place), self._place(place[0])
            reasons.append(Reason(name, where, amount, size / found.peak, place == self._told))
        return reasons

    def _matters(self, place: tuple[int, ...]) -> bool:
        """Whether an influence is large enough to show in the answer's digits."""
        scale = 1 if gives_probabilities(self.trace.model) else abs(self.found.value) / 100
        return bool(abs(self.found.influence[place]) > SMALLEST * scale)

    def step_number(self, step: int) -> int:
        """From 1. As on its chart, a series also counts the steps that the model cuts off."""
        return step + 1 + self.trace.sequence.first * self.trace.model.reader.is_series

    def input_name(self, column: int) -> str:
        return input_names(self.trace)[column]

    def _amount(self, value: float) -> str:
        if gives_probabilities(self.trace.model):
            return percent(min(max(value, 0), 1))
        return significant(value, 4)

    def _name(self, step: int, column: int | None = None) -> str:
        reader = self.trace.model.reader
        if column is None:
            return row_title(self.found.tokens[step])
        value = significant(reader.unscaled(self.trace.sequence.inputs[step, :, 0])[column], 4)
        return f"{self.input_name(column)} = {value}" if reader.numbers_per_step > 1 else value

    def _place(self, step: int) -> str:
        reader, tokens = self.trace.model.reader, self.found.tokens
        if (typed := self.trace.sequence.first + step) < len(self.dates):
            return self.dates[typed]
        if reader.unit == "characters":
            before, after = tokens[max(step - CONTEXT, 0) : step], tokens[step + 1 :][:CONTEXT]
            around = f"{''.join(before)}[{tokens[step]}]{''.join(after)}"
            return around.replace("\n", visible("\n"))
        return tr("step {step}", step=self.step_number(step))


def input_names(trace: Trace) -> tuple[str, ...]:
    reader = trace.model.reader
    if reader.numbers_per_step == 1:  # beside its value, "Input 1" would read as part of it
        return reader.columns or (tr("Input"),)
    numbered = (tr("Input {number}", number=n + 1) for n in range(reader.numbers_per_step))
    return reader.columns or tuple(numbered)
