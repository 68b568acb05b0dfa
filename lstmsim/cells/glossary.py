"""What the cells' quantities, weights and functions are called."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from lstmsim.support.language import phrase

QUANTITY_NAMES = {
    "forget_gate": phrase("forget gate"),
    "input_gate": phrase("input gate"),
    "output_gate": phrase("output gate"),
    "reset_gate": phrase("reset gate"),
    "update_gate": phrase("keep gate"),
    "candidate": phrase("candidate"),
    "cell_state": phrase("cell state"),
    "hidden_state": phrase("hidden state"),
}


class SourceSpec(NamedTuple):
    """How one kind of `Term` is named."""

    weight_label: str
    term_label: str
    letter: str
    subscript: str = ""
    """It follows the gate's own, as the h in W_fh."""


SOURCES = {
    "recurrent": SourceSpec(
        phrase("recurrent weight"), phrase("from the last step (recurrent part)"), "W", "h"
    ),
    "recurrent_bias": SourceSpec(phrase("recurrent bias"), phrase("recurrent bias"), "b", "h"),
    "input": SourceSpec(phrase("input weight"), phrase("from this token (input part)"), "W", "x"),
    "peephole": SourceSpec(
        phrase("peephole weight"), phrase("from the cell state (peephole)"), "p"
    ),
    "bias": SourceSpec(phrase("bias"), phrase("bias"), "b"),
}
"""The kinds of term in a preactivation, in the order in which they are written."""

if TYPE_CHECKING:
    Source = str
    TableSource = str
else:  # msgspec checks the names in files against these
    Source = Literal[tuple(SOURCES)]
    TableSource = Literal[Source, "start"]

_FUNCTIONS = {"sigmoid": "σ", "hard_sigmoid": "hard σ", "hard_sigmoid_6": "hard σ", "linear": "id"}
_FUNCTIONS |= {"relu": "ReLU", "leaky_relu": "leaky ReLU", "elu": "ELU", "selu": "SELU"}
_FUNCTIONS |= {"gelu": "GELU", "gelu_tanh": "GELU (tanh)", "silu": "SiLU", "mish": "Mish"}
_LATEX = {"tanh": r"\tanh", "σ": r"\sigma", "hard σ": r"\sigma_{\text{hard}}"}


def function_text(name: str) -> str:
    """How an activation is written."""
    return _FUNCTIONS.get(name, name)


def function_latex(name: str) -> str:
    return _LATEX.get(text := function_text(name), rf"\text{{{text}}}")
