"""Training: seeded, in float32, on one thread, so that the same seed gives the same model."""

import math
import time
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import msgspec
import numpy as np
from threadpoolctl import ThreadpoolController

from lstmsim.design import Design
from lstmsim.model.model import Model
from lstmsim.nn.optimizers import OPTIMIZERS, clipped, norm, tensors_of
from lstmsim.nn.stack import Network
from lstmsim.support import limits
from lstmsim.support.arrays import TRAINING, Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim.tasks.base import Batch, Task
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.batch_loss import (
    BatchLoss,
    NetworkStates,
    head_loss,
    logits_of,
    loss_and_gradients,
    shares,
)
from lstmsim.training.dropout import Dropout
from lstmsim.training.learner_snapshot import LearnerSnapshot, Progress

# A loss this many times the first one counts as diverged, though it is still a number.
DIVERGED_LOSS = 1_000
# Validation data is read in pieces of about this many values for each quantity.
PIECE_VALUES = 2**18
LARGEST_EXPONENT = 700


class Score(NamedTuple):
    loss: float
    accuracy: float
    """NaN for a task that has none."""

    @staticmethod
    def of(checkpoint: Model) -> "Score":
        facts = checkpoint.about.facts
        return Score(facts["loss"], facts.get("accuracy", math.nan))

    @property
    def bits(self) -> float:
        """A language model's loss as its mean surprise at a token."""
        return self.loss / math.log(2)

    @property
    def perplexity(self) -> float:
        """Among how many equally likely tokens it would be as surprised."""
        return math.exp(min(self.loss, LARGEST_EXPONENT))


class Backpropagation(NamedTuple):
    """The costly half of an update. It changes nothing, so any process can do it."""

    network: Network
    batch: Batch
    truncate: int
    start: NetworkStates | None
    dropout: Dropout

    def run(self, task: Task) -> tuple[BatchLoss, float]:
        """The result, and the seconds that it took."""
        started = time.perf_counter()
        with _one_thread(), np.errstate(all="ignore"):
            return loss_and_gradients(*self), time.perf_counter() - started


class Evaluation(NamedTuple):
    network: Network
    batch: Batch

    def run(self, task: Task) -> Score:
        return evaluate(self.network, task, self.batch)


class Learner:
    """One model in training. Its weights are one flat vector, which each update replaces."""

    def __init__(self, task: Task, design: Design, recipe: Recipe) -> None:
        self.task = task
        self.recipe = recipe
        """Its learning rate and its clipping may be changed between updates."""
        self.updates = 0
        self.seconds = 0.0
        self.loss = self.gradient_norm = math.nan
        """Of the last batch. The norm is taken before clipping."""
        self.diverged = False
        self._untrained = task.untrained(design, recipe)
        self.network = self._last_good = self._untrained.network
        task.check_direction(self.network.reads_ahead, recipe)
        outputs = len(self._untrained.output_names) * limits.BYTES_PER_VALUE // 2  # in float32
        limits.check_memory(
            recipe.gap * recipe.batch,
            self._untrained.bytes_per_step + outputs,
            self.network.parameter_count() * limits.BYTES_PER_WEIGHT,
        )
        self._shapes = {name: w.shape for name, w in self.network.parameters().items()}
        self._weights = _flat(self.network.parameters().values())
        self._optimizer = OPTIMIZERS[recipe.optimizer](self._shapes)
        self._carried: NetworkStates | None = None
        self._loss_limit = math.inf

    def learn(self, batch: Batch) -> None:
        """One update. If it finds that the run has diverged, the last good weights come back."""
        self.apply(*self.backpropagation(batch).run(self.task))

    def backpropagation(self, batch: Batch) -> Backpropagation:
        start = self._carried if batch.continues else None
        dropout = Dropout(self.recipe.dropout, (self.recipe.seed, 3, self.updates))
        return Backpropagation(self.network, batch, self.recipe.truncate, start, dropout)

    def apply(self, found: BatchLoss, seconds: float) -> None:
        """The second half of an update, from the result of the first."""
        started, (loss, gradients, end) = time.perf_counter() - seconds, found
        with _one_thread(), np.errstate(all="ignore"):
            gradient = _flat(gradients[name] for name in self._shapes)
            size = norm(gradient)
            gradient = clipped(gradient, size, self.recipe.clip)
            rate = self.recipe.rate_at(self.updates)
            change = self._optimizer.change(self._weights, gradient, rate, self.updates + 1)
            weights = self._weights + change
        if loss < self._loss_limit and math.isfinite(size) and np.isfinite(weights).all():
            if self.updates == 0:
                self._loss_limit = DIVERGED_LOSS * max(1, loss)
            self._last_good, self.network = self.network, self._holding(weights)
            self._weights, self.loss, self.gradient_norm = weights, loss, size
            self._carried = end
            self.updates += 1
        else:
            self._give_up()
        self.seconds += time.perf_counter() - started

    def score(self, validation: Batch, known: Score | None = None) -> Score:
        """Loss and accuracy on fresh data. This too can find that the last update diverged."""
        score = known or evaluate(self.network, self.task, validation)
        if self.updates == 0 and not (self.diverged or math.isfinite(score.loss)):
            raise InputError(
                tr("The network overflows on this data. Lower its gain, or use shorter sequences.")
            )
        if score.loss < self._loss_limit or self.network is self._last_good:
            return score
        self._give_up()
        return self.score(validation)

    def model(self, **facts: Any) -> Model:
        """The model as it is now. `facts` join the recipe in its description."""
        facts = {"recipe": msgspec.to_builtins(self.recipe), "updates": self.updates} | facts
        origin = "trained" if self.updates else self._untrained.about.origin
        about = msgspec.structs.replace(self._untrained.about, origin=origin, facts=facts)
        return replace(self._untrained, network=self.network, about=about)

    def snapshot(self) -> LearnerSnapshot:
        """All that the next update depends on. No later update changes it."""
        groups = {"weights": self.network.parameters()}
        if self.network is not self._last_good:
            groups["last_good"] = self._last_good.parameters()
        for name, average in self._optimizer.averages.items():
            groups[name] = tensors_of(average, self._shapes)
        groups |= {f"carried.{index}": state for index, state in enumerate(self._carried or ())}
        arrays = {f"{group}.{name}": a for group in groups for name, a in groups[group].items()}
        measured = (self.loss, self.gradient_norm, self._loss_limit)
        loss, size, limit = (value if math.isfinite(value) else None for value in measured)
        progress = Progress(self.updates, self.seconds, self.diverged, loss, size, limit)
        return LearnerSnapshot(progress, arrays)

    def restore(self, snapshot: LearnerSnapshot) -> None:
        """Become the learner of a snapshot, which had this one's task, design and recipe."""

        def vector(group: str, dtype: np.dtype[Any] = TRAINING) -> Array:
            tensors = (snapshot.array(f"{group}.{n}", shape) for n, shape in self._shapes.items())
            return _flat(tensors).astype(dtype)

        self._weights = vector("weights")
        self.network = self._last_good = self._holding(self._weights)
        if snapshot.has("last_good"):
            self._last_good = self._holding(vector("last_good"))
        averages = self._optimizer.averages
        self._optimizer.averages = {name: vector(name, averages[name].dtype) for name in averages}
        self._carried = self._carried_in(snapshot) if snapshot.has("carried") else None
        done = snapshot.progress
        self.updates, self.seconds, self.diverged = done.updates, done.seconds, done.diverged
        self.loss = math.nan if done.loss is None else done.loss
        self.gradient_norm = math.nan if done.gradient_norm is None else done.gradient_norm
        self._loss_limit = done.loss_limit or math.inf

    def _carried_in(self, snapshot: LearnerSnapshot) -> NetworkStates:
        return [
            {
                name: snapshot.array(f"carried.{index}.{name}", (layer.units, self.recipe.batch))
                for name in layer.states
            }
            for index, layer in enumerate(self.network.layers)
        ]

    def _give_up(self) -> None:
        self.diverged = True
        if self.network is not self._last_good:
            self.network = self._last_good
            self.updates -= 1

    def _holding(self, weights: Array) -> Network:
        return self.network.with_parameters(tensors_of(weights, self._shapes))


def train(learner: Learner) -> Iterator[int]:
    """Make the recipe's updates, and yield their count after each. Stop if the run diverges."""
    while learner.updates < learner.recipe.updates and not learner.diverged:
        learner.learn(learner.task.batch_at(learner.recipe, learner.updates))
        yield learner.updates


def evaluate(network: Network, task: Task, data: Batch) -> Score:
    head, share = network.head, shares(data)
    assert head is not None
    loss, right = 0.0, []
    with _one_thread(), np.errstate(all="ignore"):
        for columns in _pieces(network, data):
            piece = data.columns(columns)
            logits = logits_of(network, piece)
            outputs = logits if head.activation == "softmax" else head.activate(logits)
            right.append(task.right(outputs, piece).ravel())
            loss += head_loss(head, logits, piece.targets, share[:, columns], data.side).value
    answers = np.concatenate(right)
    return Score(loss, float(answers.sum() / max(1, answers.size)) if task.measure else math.nan)


def last_outputs(network: Network, data: Batch) -> Array:
    """(outputs, batch): what the network says where each sequence's last target is due."""
    assert network.head is not None
    with _one_thread(), np.errstate(all="ignore"):
        pieces = [logits_of(network, data.columns(each))[-1] for each in _pieces(network, data)]
        return network.head.activate(np.hstack(pieces))


def _pieces(network: Network, data: Batch) -> Iterator[slice]:
    """Sequences of different lengths must come shortest first."""
    assert network.head is not None
    widest = max(network.head.outputs, sum(layer.units for layer in network.layers))
    count = data.inputs.shape[-1]
    lengths = np.full(count, len(data.inputs)) if data.lengths is None else data.lengths
    start = 0
    while start < count:
        values = lengths[start:] * np.arange(1, count - start + 1) * widest
        yield slice(start, start := start + max(1, int((values <= PIECE_VALUES).sum())))


def _flat(tensors: Iterable[Array]) -> Array:
    return np.concatenate([tensor.ravel() for tensor in tensors])


@cache
def _thread_pools() -> Any:
    return ThreadpoolController().select(user_api="blas")


def _one_thread() -> Any:
    """More BLAS threads are slower on matrices this small, and change the rounding."""
    pools = _thread_pools()
    already = all(pool.num_threads == 1 for pool in pools.lib_controllers)
    return nullcontext() if already else pools.limit(limits=1)
