"""What a source of training data must provide."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from lstmsim.design import Design
from lstmsim.model.model import About, Goal, Model
from lstmsim.model.readers import Numbers, Vocabulary
from lstmsim.model.task_info import TaskInfo
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import phrase, tr
from lstmsim.tasks.recipe import Recipe

VALIDATION_SEQUENCES = 256
CONSTANTS_TRIED = 400
RULED_OUT = -20
"""The initial bias of an output that is never the answer."""


@dataclass(frozen=True, eq=False)
class Batch:
    inputs: Array
    """Token ids (steps, batch), or numbers (steps, features, batch) as the network sees them."""
    targets: Array
    """The right outputs at the last steps, as many as it is long: ids or numbers, as above."""
    weights: Array | None = None
    """How much each target counts in the loss, (targets, batch). By default all count alike."""
    continues: bool = False
    """Whether each sequence goes on from the last batch's, and so starts in its end state."""

    def columns(self, chosen: slice) -> "Batch":
        weights = None if self.weights is None else self.weights[..., chosen]
        return Batch(self.inputs[..., chosen], self.targets[..., chosen], weights)


class Task(TaskInfo, ABC):
    """A task that reads a `Vocabulary` predicts its tokens; one that reads `Numbers`, numbers."""

    title: str
    description: str
    """One line. Like `title` and `measure` it is a `phrase`, translated where it is shown."""
    measure: str = phrase("right answers")
    """What accuracy is the share of."""
    reader: Vocabulary | Numbers
    goal: Goal = "next-token"
    asks: tuple[str, ...] = ()
    """If there are any, accuracy counts only the choice among these tokens, where one is due."""
    only_asks: bool = False
    """Whether no other token is ever a target."""
    embedding_width: int = 16
    has_gap = False
    """Whether `gap` is the distance from cue to answer. Otherwise it is a sequence's length."""
    outputs: int = 1
    """How many numbers a task of numbers predicts."""
    tolerance: float = 0.1
    """How near a predicted number must be to count as right."""
    chance: float
    """The expected accuracy of a guess that needs no memory."""
    solved: float = 0.95
    """The accuracy from which the task counts as learnt."""
    recipe: Recipe = Recipe()
    """Settings that suit it."""

    @abstractmethod
    def batch(self, rng: np.random.Generator, size: int, gap: int) -> Batch:
        """`size` sequences to learn from."""

    @abstractmethod
    def example(self, gap: int) -> str:
        """One sequence as someone would type it."""

    def batch_at(self, recipe: Recipe, update: int) -> Batch:
        """The batch of one update (from 0). It is the same for every model, and on every run."""
        rng = np.random.default_rng([recipe.seed, 1, update])
        return self.batch(rng, recipe.batch, recipe.gap_at(update))

    def validation(self, gap: int) -> Batch:
        """Data to measure on and never to learn from. Every run gets the same."""
        return self.batch(np.random.default_rng([0, 2]), VALIDATION_SEQUENCES, gap)

    def right(self, logits: Array, batch: Batch) -> Array:
        """Whether each answer that counts is right, from (targets, outputs, batch)."""
        if isinstance(self.reader, Numbers):
            right: Array = (np.abs(logits - batch.targets) < self.tolerance).all(axis=1)
        elif self.asks:
            choices = np.array([self.reader.ids[token] for token in self.asks])
            chosen = choices[logits[:, choices].argmax(axis=1)]
            right = (chosen == batch.targets)[np.isin(batch.targets, choices)]
        else:
            right = logits.argmax(axis=1) == batch.targets
        return right

    def baseline(self, data: Batch) -> float:
        """`chance`, or what the best constant answer scores on this very data if that is more."""
        steps, size = len(data.targets), data.targets.shape[-1]
        if isinstance(self.reader, Numbers):
            values = np.linspace(data.targets.min(), data.targets.max(), CONSTANTS_TRIED)
            answers = np.repeat(values[:, None], self.outputs, axis=1)
        else:
            answers = np.array([np.equal(self.reader.tokens, token) for token in self.asks])
        logits = (np.broadcast_to(each[:, None], (steps, len(each), size)) for each in answers)
        scores = (self.right(each, data) for each in logits)
        return max([self.chance, *(float(right.mean()) for right in scores if right.size)])

    @property
    def may_read_ahead(self) -> bool:
        """A model that predicts what comes next would find its answer there."""
        return self.goal not in ("next-token", "next-value")

    def check_direction(self, reads_ahead: bool, recipe: Recipe) -> None:
        if reads_ahead and not self.may_read_ahead:
            raise InputError(
                tr("This task predicts what comes next, which a bidirectional model would read.")
            )
        if reads_ahead and recipe.truncate:
            raise InputError(
                tr("A bidirectional model needs the whole sequence. Turn truncation off.")
            )

    def untrained(self, design: Design, recipe: Recipe) -> Model:
        if isinstance(self.reader, Numbers):
            network = design.build(recipe.seed, self.reader.width, 0, self.outputs)
        else:
            size = len(self.reader.tokens)
            network = design.build(recipe.seed, self.embedding_width, size, size, "softmax")
            if self.only_asks and network.head:
                # Otherwise the units saturate to suppress these tokens before the task is learnt.
                network.head.bias[~np.isin(self.reader.tokens, self.asks)] = RULED_OUT
        example = self.example(recipe.gap)
        about = About("untrained", self.name, self.goal, self.asks, example, design, recipe.seed)
        return Model(network.map(lambda weights: weights.astype(np.float32)), self.reader, about)
