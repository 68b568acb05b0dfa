"""The sum behind ∂L/∂w written out in full, for cells of one unit that read three numbers.

With one unit every factor is a plain number that a calculator can check. The loss is h₃, and w
is the weight from the input to the candidate (in an RNN, to the hidden state).
"""

import math
from dataclasses import dataclass

import numpy as np

from lstmsim.cells import CELLS, CellName, DescribedCell
from lstmsim.model.flow import flow
from lstmsim.model.losses import HIDDEN_SUM, loss_at
from lstmsim.nn.stack import Network
from lstmsim.support.language import fewest_digits, number, read_number

INPUTS = (0.5, 0.3, 0.4)
FORGET_BIAS = 3.0


@dataclass(frozen=True)
class ChainRuleTerm:
    """∂L/∂s₃ × each ∂s_j/∂s_{j−1} on the way back to step k × ∂s_k/∂w, s being the memory."""

    start: float
    factors: tuple[float, ...]
    local: float

    @property
    def value(self) -> float:
        return self.start * math.prod(self.factors) * self.local

    @property
    def decimals(self) -> int:
        """The fewest with which the product gives the value to three."""

        def worked(decimals: int) -> str:
            numbers = (self.start, *self.factors, self.local)
            return number(math.prod(read_number(number(n, decimals)) for n in numbers), 3)

        return fewest_digits(worked, number(self.value, 3), 3)


@dataclass(frozen=True, eq=False)
class ThreeSteps:
    cell: DescribedCell
    terms: tuple[ChainRuleTerm, ...]
    """From step 3 back to step 1."""

    @property
    def total(self) -> float:
        return sum(term.value for term in self.terms)

    @property
    def total_if_factors_were_one(self) -> float:
        return sum(term.start * term.local for term in self.terms)


def example_cell(name: CellName) -> DescribedCell:
    """Every weight is 1 and every bias 0, but for the forget bias.

    An output gate sees only the input. Otherwise some gradient would bypass c on its way back,
    and a step would have a 2 × 2 matrix in place of one factor.
    """
    cell = CELLS[name]
    recurrent = cell.blocks if cell.has_hidden_weights else ()
    return cell(
        np.ones((len(cell.blocks), 1)),
        np.array([float(block != "output_gate") for block in recurrent]).reshape(-1, 1),
        np.array([FORGET_BIAS * (block == cell.memory_gate) for block in cell.blocks]),
        np.zeros(len(recurrent)),
    )


def three_steps(name: CellName) -> ThreeSteps:
    cell = example_cell(name)
    run = Network(((cell,),)).run(np.reshape(INPUTS, (-1, 1, 1)))
    found = flow(run, loss_at(run, 2, HIDDEN_SUM).d_top).layers[0]
    row = cell.rows("candidate" if "candidate" in cell.blocks else "hidden_state").start
    d_memory = found.states[cell.memory].at(0).ravel()[::-1]
    d_weight = (found.preactivations.at(0)[:, row, 0] * INPUTS)[::-1]
    factors = (d_memory[1:] / d_memory[:-1]).tolist()
    terms = (
        ChainRuleTerm(
            float(d_memory[0]), tuple(factors[:back]), float(d_weight[back] / d_memory[back])
        )
        for back in range(3)
    )
    return ThreeSteps(cell, tuple(terms))
