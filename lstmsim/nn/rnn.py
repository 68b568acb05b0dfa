"""The plain recurrent cell. It rewrites its whole state at every step."""

from typing import NamedTuple

from lstmsim.nn.cell import Arrays, Cell, StepBack
from lstmsim.nn.holds import Hold
from lstmsim.support.arrays import Array, times


class Step(NamedTuple):
    preactivations: Array
    hidden_state: Array


class RNN(Cell[Step]):
    name, step_type = "rnn", Step
    blocks = ("hidden_state",)

    def step(self, from_input: Array, previous: Step, hold: Hold) -> Step:
        a = from_input + times(self.hidden_weights, previous.hidden_state)  # W [h, x] + b
        h = hold("hidden_state", self.tanh.apply(a))
        return Step(a, h)

    def step_back(
        self, now: Step, previous: Step, slopes: Array, d_states: Arrays, cut: Hold
    ) -> StepBack:
        (d_h,) = d_states
        # The only way back leads through tanh′(a) and the weights. Repeated at every step, those
        # two factors make the gradient vanish or explode.
        d_a = d_h * slopes
        d_previous_h = times(self.hidden_weights.mT, d_a)
        return StepBack(d_states, d_a, (d_previous_h,))
