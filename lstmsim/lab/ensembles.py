"""One design drawn with many seeds, all run as a single batch."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal

import numpy as np

from lstmsim.design import Design
from lstmsim.lab.curves import Curve, measured
from lstmsim.lab.settings import MAX_CURVES, Measure
from lstmsim.model.flow import Flow, flow
from lstmsim.model.losses import HIDDEN_SUM, Target, loss_at
from lstmsim.model.runs import finite_steps
from lstmsim.model.trace import Trace
from lstmsim.nn.stack import Network, NetworkRun, ensemble
from lstmsim.support.arrays import Array
from lstmsim.support.cancellation import pause
from lstmsim.support.language import phrase

# Past either limit, a curve is drawn from fewer seeds.
MAX_WORK = 2_000_000
"""Seeds × steps × units. Eight inputs take the memory of one unit."""
MAX_WEIGHTS = 10_000_000
"""Seeds × weights."""

RANDOM_WIDTH = 8


@dataclass(frozen=True, eq=False)
class Problem:
    """The input of the untrained models, and their target at the last step."""

    steps: int
    width: int = RANDOM_WIDTH
    inputs: Array | None = None
    """With none, each seed reads standard normal vectors of its own."""
    vocabulary: int = 0
    outputs: int = 0
    output: Literal["softmax", "linear"] = "linear"
    target: Target = HIDDEN_SUM

    @staticmethod
    def like(trace: Trace, step: int, target: Target) -> "Problem":
        """A trace's own input up to `step` (from 0)."""
        network = trace.run.network
        head = None if target.kind == "hidden-sum" else network.head
        return Problem(
            step + 1,
            network.layers[0].inputs,
            trace.sequence.inputs[: step + 1],
            0 if network.embedding is None else len(network.embedding),
            head.outputs if head else 0,
            "softmax" if target.kind == "cross-entropy" else "linear",
            target if head else HIDDEN_SUM,
        )

    def network(self, design: Design, seed: int) -> Network:
        pause()
        return design.build(seed, self.width, self.vocabulary, self.outputs, self.output)

    def batch(self, seeds: int) -> Array:
        if self.inputs is not None:
            return np.broadcast_to(self.inputs, (*self.inputs.shape[:-1], seeds))
        rng = np.random.default_rng(2**32)  # apart from the seeds of the weights
        return rng.standard_normal((seeds, self.steps, self.width)).transpose(1, 2, 0)

    @cached_property
    def _content(self) -> tuple[object, ...]:
        inputs = None if self.inputs is None else self.inputs.tobytes()
        shape = self.steps, self.width, self.vocabulary, self.outputs, self.output
        return *shape, inputs, self.target.kind, self.target.value.tobytes()

    def __hash__(self) -> int:
        return hash(self._content)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Problem) and self._content == other._content


@dataclass(frozen=True, eq=False)
class SeedRuns:
    flow: Flow
    loss_step: int
    overflows: bool
    """Whether the step after the loss step overflows going forward, which cut the run short."""


def run_seeds(design: Design, problem: Problem, seeds: int) -> SeedRuns:
    """Run seeds 0, 1, … forward and backward: `seeds` of them, or as many as the limits allow."""
    first = problem.network(design, 0)
    work = problem.steps * max(design.units * design.layers, problem.width // 8)
    seeds = max(1, min(seeds, MAX_WORK // work, MAX_WEIGHTS // first.parameter_count()))
    members = [first, *(problem.network(design, seed) for seed in range(1, seeds))]
    return _backward(ensemble(members).run(problem.batch(seeds)), problem.target)


def _backward(run: NetworkRun, target: Target) -> SeedRuns:
    steps = int(finite_steps(run).min())
    with np.errstate(over="ignore", invalid="ignore"):
        if steps == len(run):
            d_top = loss_at(run, steps - 1, target).d_top
            if np.isfinite(d_top).all():
                return SeedRuns(flow(run, d_top), steps - 1, overflows=False)
            steps -= 1  # the output layer overflows
        # The target belongs to a step that was never reached, so Σh stands in for it.
        run = run.until(steps := max(steps, 1))
        d_top = loss_at(run, steps - 1, HIDDEN_SUM).d_top
        return SeedRuns(flow(run, d_top), steps - 1, overflows=True)


@lru_cache(maxsize=2 * MAX_CURVES)  # a slider changes one curve, and the others are kept
def seed_curves(
    design: Design, problem: Problem, seeds: int, measure: Measure = "memory", direct: bool = False
) -> tuple[Curve, ...]:
    """The exact curve of a design's top layer, then its direct path if that is asked for."""
    runs = run_seeds(design, problem, seeds)
    exact, *others = measured(runs.flow, -1, measure, runs.loss_step, direct)
    if runs.overflows:
        why = phrase("the forward pass overflows at step {count}, so its loss is Σh a step earlier")
        exact = replace(exact, cause=(why, runs.loss_step + 2))
    return exact, *others
