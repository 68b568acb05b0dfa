"""Reversing digits: an encoder-decoder on one time axis, such as 31415>51413."""

from collections.abc import Iterator

import numpy as np

from lstmsim.model.model import Model
from lstmsim.model.readers import Tokens, Vocabulary
from lstmsim.model.task_info import Example
from lstmsim.support.arrays import Array
from lstmsim.support.language import phrase
from lstmsim.tasks.base import Batch, Task
from lstmsim.tasks.recipe import Recipe

READER = Vocabulary((*"0123456789", ">"), "characters")
SEPARATOR, SHORTEST = READER.ids[">"], 2
LENGTHS_TRIED, TRIES = (*range(2, 21), 22, 24, 26, 28, 30), 200


def _reversed(digits: str) -> str:
    return f"{digits}>{digits[::-1]}"


class Reverse(Task):
    """Only the answer is learnt and scored. It counts as right only if every digit is."""

    name, label = "reverse", phrase("reversing digits")
    title = phrase("Reverse the digits")
    description = phrase("Read some digits and “>”. Then say the digits backward.")
    about = phrase(
        "It reads digits, then “>”, and then says the digits backward. It learnt from random "
        "sequences of 2 to 20 digits."
    )
    measure = phrase("answers that are wholly right")
    gap_label = phrase("Most digits")
    cue_label = phrase("the digit that is due")
    compared = ("reverse-lstm", "reverse-attention")
    examples = (
        Example(phrase("Twelve digits"), _reversed("314159265358")),
        Example(phrase("Five digits"), _reversed("31415")),
        Example(phrase("An answer to generate"), "2718281828>"),
    )
    reader, separator = READER, ">"
    recipe = Recipe(updates=4000, gap=20, learning_rate=0.01, decay=True)

    def example(self, gap: int) -> str:
        return _reversed("".join(map(str, np.random.default_rng(0).integers(10, size=gap))))

    def batch(self, rng: np.random.Generator, size: int, gap: int) -> Batch:
        return _sequences(rng, rng.integers(SHORTEST, gap + 1, size))

    def right(self, outputs: Array, batch: Batch) -> Array:
        """If each digit is right after the right ones, then so is the answer that it generates."""
        right: Array = ((outputs.argmax(axis=1) == batch.targets) | (batch.weights == 0)).all(0)
        return right

    @classmethod
    def asked_step(cls, tokens: Tokens, asks: tuple[str, ...]) -> int:
        """Before the answer's last digit, which must come the longest way."""
        digits = cls.bottleneck(tokens)
        return min(len(tokens), 2 * digits if digits else len(tokens)) - 1

    @classmethod
    def cue(cls, tokens: Tokens, step: int) -> int:
        digits = cls.bottleneck(tokens) or 0
        return 2 * digits - 1 - step if digits <= step < 2 * digits else 0


def accuracy_at(model: Model, length: int) -> float:
    """On new random digits. Every model gets the same."""
    head = model.network.head
    assert head
    batch = _sequences(np.random.default_rng([3, length]), np.full(TRIES, length))
    return float(Reverse().right(head.logits(model.network.run(batch.inputs).top), batch).mean())


def accuracy_by_length(model: Model) -> Iterator[float]:
    return (accuracy_at(model, length) for length in LENGTHS_TRIED)


def _sequences(rng: np.random.Generator, lengths: Array) -> Batch:
    """What follows the end of a shorter one does not count."""
    steps = np.arange(2 * lengths.max() + 1)[:, None]
    digits = rng.integers(10, size=(len(steps), len(lengths)))
    mirrored = np.where(steps > lengths, abs(2 * lengths - steps), steps)
    tokens = np.where(steps == lengths, SEPARATOR, np.take_along_axis(digits, mirrored, axis=0))
    is_answer = (steps > lengths) & (steps <= 2 * lengths)
    return Batch(tokens[:-1], tokens[1:], is_answer[1:].astype(np.float32))
