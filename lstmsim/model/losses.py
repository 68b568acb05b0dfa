"""The loss at one step, whose gradient the plots follow back through time."""

from dataclasses import dataclass
from typing import Literal, cast

import numpy as np

from lstmsim.model.trace import Trace
from lstmsim.nn.activations import ACTIVATIONS, ActivationName
from lstmsim.nn.head import Head
from lstmsim.nn.losses import loss
from lstmsim.nn.stack import NetworkRun
from lstmsim.support.arrays import Array


@dataclass(frozen=True, eq=False)
class Target:
    kind: Literal["cross-entropy", "squared-error", "output", "hidden-sum"]
    """Where no right answer is known, the first output is itself differentiated, or else Σh."""
    value: Array
    """The index of the right output, or the right numbers as a column."""
    label: str | None = None
    typed: bool = True
    """False where no token follows, and the model's most likely one stands in."""
    half: bool = False
    """Whether the squared error is ½ Σ (y − ŷ)², and not the mean."""


HIDDEN_SUM = Target("hidden-sum", np.zeros(0))


@dataclass(frozen=True, eq=False)
class StepLoss:
    value: Array
    """One for each column of the batch."""
    d_top: Array
    """Its gradient with respect to the top level's hidden states at every step."""


def target_at(trace: Trace, step: int) -> Target:
    """What the model should say after token `step` (from 0)."""
    model, head, inputs = trace.model, trace.model.network.head, trace.sequence.inputs
    targets = model.about.targets
    if step < len(targets) and (given := targets[step]) is not None:
        if isinstance(given, str):
            return Target("cross-entropy", np.array(model.output_names.index(given)), given)
        return Target("squared-error", np.array(given)[:, None], half=model.about.half_loss)
    follows = step + 1 < len(trace) and not targets
    if head is None or not trace.answers_at(step):
        return HIDDEN_SUM
    known = model.task.right_class(trace.sequence, step) if model.task.answers else None
    if model.labels and known is not None:
        return Target("cross-entropy", np.array(known), model.labels[known])
    if model.labels:
        typed = follows and model.predicts_tokens
        if model.task.separator:  # an encoder's output is ignored
            typed = typed and model.task.separator in trace.sequence.read_as[: step + 1]
        index = int(inputs[step + 1, 0] if typed else trace.logits(slice(step, step + 1)).argmax())
        return Target("cross-entropy", np.array(index), model.labels[index], typed)
    if model.forecast_inputs and follows and step + model.about.horizon < len(trace):
        ahead = [step + model.steps_ahead(output) for output in range(head.outputs)]
        return Target("squared-error", inputs[ahead, model.forecast_inputs])
    if (right := model.task.target(trace.sequence, step)) is not None:
        return Target("squared-error", right)
    return Target("output", np.zeros(0))


def known_target(trace: Trace, step: int) -> Target | None:
    """The right answer after token `step`, if the sequence or the task gives one."""
    target = target_at(trace, step)
    return target if target.typed and target.kind in ("cross-entropy", "squared-error") else None


def last_target_step(trace: Trace) -> int | None:
    """The last step whose right answer is known, if any is."""
    typed = range(min(len(trace.model.about.targets), len(trace)))
    followed = max(len(trace) - 1 - trace.model.about.horizon, 0)
    likely = {*typed, trace.asked_step, followed, len(trace) - 1}
    return next((step for step in sorted(likely, reverse=True) if known_target(trace, step)), None)


def last_loss_step(trace: Trace) -> int:
    """Where a backward pass starts. With no target, that is where the answer is due."""
    if (step := last_target_step(trace)) is not None:
        return step
    must_wait = trace.run.network.head and not trace.answers_at(trace.asked_step)
    return len(trace) - 1 if must_wait else trace.asked_step


def right_numbers(trace: Trace, step: int) -> list[float]:
    """What a model of numbers should say at a step, in the input's units, if that is known."""
    target = target_at(trace, step)
    if target.kind != "squared-error":
        return []
    return [float(value) for value in trace.model.unscaled(target.value[:, 0])]


def loss_at(run: NetworkRun, step: int, target: Target) -> StepLoss:
    head, d_top = run.network.head, np.zeros(run.top.shape)
    if head is None or target.kind == "hidden-sum":
        value, d_top[step] = output_loss(None, run.top[step], target)
        return StepLoss(value, d_top)
    value, d_logits = output_loss(head, head.logits(run.top, step), target)
    return StepLoss(value, head.backward(run.top, step, d_logits))


@np.errstate(over="ignore")
def output_loss(head: Head | None, logits: Array, target: Target) -> tuple[Array, Array]:
    """The loss of one step's (outputs, batch), and its gradient by them."""
    if target.kind == "hidden-sum":
        return logits.sum(axis=0), np.ones(logits.shape)
    activation = head.activation if head else "linear"
    if target.kind != "output":
        return loss(activation, logits, target.value, target.half)
    function, d_logits = ACTIVATIONS[cast(ActivationName, activation)], np.zeros(logits.shape)
    d_logits[0] = function.slope(logits[0])
    return function.apply(logits[0]), d_logits
