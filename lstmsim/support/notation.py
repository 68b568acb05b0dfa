"""Equations are written once, in Olah's notation, and rewritten into Ng's on request."""

import re
from typing import Literal

Notation = Literal["olah", "ng"]

_NG_LETTERS = {
    "f": r"\Gamma_f",
    "i": r"\Gamma_i",
    "o": r"\Gamma_o",
    "r": r"\Gamma_r",
    "h": "a",
    "c": "c",
    "x": "x",
    r"\tilde{c}": r"\tilde{c}",
    r"\tilde{h}": r"\tilde{a}",
    r"\tilde{x}": r"\tilde{x}",
    "z": r"\Gamma_u",
}
_TIMED = re.compile(r"(?<![A-Za-z\\])(\\tilde\{[chx]\}|[fiorzhcx])_(\{[^{}]*\}|[A-Za-z0-9])")


def rewrite(latex: str, notation: Notation) -> str:
    if notation == "olah":
        return latex
    latex = re.sub(r"\b([Wb])_h\b", r"\1_a", latex)
    latex = re.sub(r"\b([Wb]_\{\w)h\}", r"\1a}", latex)
    return _TIMED.sub(
        lambda m: rf"{_NG_LETTERS[m[1]]}^{{\langle {m[2].strip('{}')} \rangle}}", latex
    )


def rewrite_text(text: str, notation: Notation) -> str:
    """A symbol in plain text, where a subscript cannot be set: ∂L/∂h becomes ∂L/∂a."""
    return text if notation == "olah" else re.sub(r"(?<=[∂Σ])h\b|(?<=Σ )h\b|^h(?=\d+$)", "a", text)


def for_direction(latex: str, reverse: bool) -> str:
    """A layer that reads right to left takes its state from the next token."""
    return latex.replace("t-1", "t+1") if reverse else latex


def by(symbol: str) -> str:
    """LaTeX for the loss's derivative by a symbol."""
    return rf"\frac{{\partial L}}{{\partial {symbol}}}"
