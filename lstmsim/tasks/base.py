"""What a source of training data must provide."""

import copy
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import NamedTuple

import msgspec
import numpy as np

from lstmsim.design import Design
from lstmsim.formats.files import DataFile
from lstmsim.formats.sequence_dates import SequenceDates
from lstmsim.model.about import About, Goal
from lstmsim.model.model import Model
from lstmsim.model.readers import Numbers, Vocabulary
from lstmsim.model.task_info import TaskInfo
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import phrase, tr
from lstmsim.tasks import origin as origins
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
    lengths: Array | None = None
    """Each sequence's number of steps, where they differ. What follows is never read."""
    ends: Array | None = None
    """With `lengths`: the step after which each sequence's one target is due."""
    masked: Array | None = None
    """(steps, batch): the padding for which the lowest `masked_levels` levels hand on zeros."""
    masked_levels: int = 0
    side: int = 0
    """After each number that the loss is of, so many others are only learnt on the side."""

    def columns(self, chosen: slice) -> "Batch":
        """Some of the sequences, with no more steps than they need."""
        parts = {n: a[..., chosen] for n, a in vars(self).items() if isinstance(a, np.ndarray)}
        if self.lengths is not None:
            steps = parts["lengths"].max()
            parts |= {name: parts[name][:steps] for name in ("inputs", "masked") if name in parts}
        return replace(self, **parts)  # type: ignore[arg-type]

    def last_only(self) -> "Batch":
        return replace(self, targets=self.targets[-1:], weights=None)


class Excerpt(NamedTuple):
    text: str
    dates: SequenceDates = SequenceDates()


class Task(TaskInfo, ABC):
    """A task that reads a `Vocabulary` predicts its tokens; one that reads `Numbers`, numbers."""

    title: str
    description: str
    """One line. Like `title` and `measure` it is a `phrase`, translated where it is shown."""
    measure: str = phrase("right answers")
    """What accuracy is the share of. With none, the task has no accuracy."""
    chance_label: str = phrase("baseline")
    gap_label: str = ""
    """What `gap` is called, if neither a distance nor a sequence length."""
    reader: Vocabulary | Numbers
    goal: Goal | None = "next-token"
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
    chance: float = 0.0
    """The expected accuracy of a guess that needs no memory."""
    solved: float = 0.95
    """The accuracy from which the task counts as learnt."""
    recipe: Recipe = Recipe()
    """Settings that suit it."""
    origin: Model | None = None
    """A model to train further, in place of new ones."""
    file: DataFile | None = None
    """The user's file, as it was when it gave this data."""
    has_test = False
    """Whether some data is neither learnt from nor used to pick the best checkpoint."""

    @abstractmethod
    def batch(self, rng: np.random.Generator, size: int, gap: int) -> Batch:
        """`size` sequences to learn from."""

    def example(self, gap: int) -> str:
        """One sequence as someone would type it. It is saved with a model, so it is never data."""
        return self.reader.stock_example(self.origin.about.mask_value if self.origin else None)

    def gap_warning(self, gap: int) -> str:
        """Empty if the task can use this gap."""
        return ""

    def excerpts(self, gap: int) -> list[Excerpt]:
        """The pieces of the user's data that the window may show: one for Train, one for Predict,
        and any others. An experiment refers to them by their place in this list."""
        return []

    def batch_at(self, recipe: Recipe, update: int) -> Batch:
        """The batch of one update (from 0). It is the same for every model, and on every run."""
        rng = np.random.default_rng([recipe.seed, 1, update])
        return self.batch(rng, recipe.batch, recipe.gap_at(update))

    def validation(self, gap: int) -> Batch:
        """Data to measure on and never to learn from. Every run gets the same."""
        return self.batch(np.random.default_rng([0, 2]), VALIDATION_SEQUENCES, gap)

    def all_as_test(self, gap: int) -> "Task":
        """The user's data with nothing kept for training, to score a model that exists."""
        raise NotImplementedError

    def longer(self, gap: int) -> Batch | None:
        """Longer sequences than any that are learnt from, if the task is scored on those too."""
        return None

    def right(self, outputs: Array, batch: Batch) -> Array:
        """Whether each answer that counts is right, from (targets, outputs, batch).

        The outputs of a softmax may be given as its logits.
        """
        if isinstance(self.reader, Numbers):
            right: Array = (np.abs(outputs - batch.targets) < self.tolerance).all(axis=1)
        elif self.asks:
            choices = np.array([self.reader.ids[token] for token in self.asks])
            chosen = choices[outputs[:, choices].argmax(axis=1)]
            right = (chosen == batch.targets)[np.isin(batch.targets, choices)]
        else:
            right = outputs.argmax(axis=1) == batch.targets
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
        predicts = self.goal in ("next-token", "next-value")
        return not predicts or origins.answers_only_at_end(self.origin)

    def check_direction(self, reads_ahead: bool, recipe: Recipe) -> None:
        if reads_ahead and not self.may_read_ahead:
            raise InputError(
                tr("This task predicts what comes next, which a bidirectional model would read.")
            )
        if reads_ahead and recipe.truncate:
            raise InputError(
                tr("A bidirectional model needs the whole sequence. Turn truncation off.")
            )

    def starting_from(self, model: Model) -> "Task":
        """A built-in task for a model that is trained further."""
        head, reads_numbers = origins.head_of(model), isinstance(self.reader, Numbers)
        if reads_numbers:
            fits = head.outputs == self.outputs and head.activation != "softmax"
        else:
            fits = model.predicts_tokens
        sees_answers = model.network.reads_ahead and not self.may_read_ahead
        if model.reader != self.reader or not fits or sees_answers or model.about.padding:
            raise InputError(
                tr("This model does not read and answer as the task {name} needs.", name=self.name)
            )
        task = copy.copy(self)
        task.origin = model
        task.recipe = origins.adapted(self.recipe, model)
        return task

    def untrained(self, design: Design, recipe: Recipe) -> Model:
        """The model before the first update."""
        if self.origin:
            ours = {"task": self.name, "goal": self.goal, "asks": self.asks, "targets": ()}
            about = msgspec.structs.replace(
                self.origin.about, **ours, example=self.example(recipe.gap)
            )
            return origins.in_float32(replace(self.origin, about=about))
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
        return origins.in_float32(Model(network, self.reader, about))
