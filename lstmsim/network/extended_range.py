"""Vectors with their own power of two, so that a gradient can pass 1e±308 and stay exact."""

from dataclasses import dataclass

import numpy as np

from lstmsim.support.arrays import Array, squared_norms

NOTHING = -(2**30)
"""The exponent of a vector that is exactly zero: lower than any other."""

SMALLEST, LARGEST = 1e-120, 1e120
"""A mantissa with a norm in this range is safe to square."""


@dataclass(frozen=True, eq=False)
class Scaled:
    """mantissa × 2^exponent, shaped (..., features, batch) and (..., 1, batch)."""

    mantissa: Array
    exponent: Array

    @staticmethod
    def of(values: Array, exponent: Array | int = 0) -> "Scaled":
        """values × 2^exponent, with each vector's largest mantissa brought near 1."""
        peak = np.abs(values).max(axis=-2, keepdims=True)
        shift = np.frexp(peak)[1]
        return Scaled(np.ldexp(values, -shift), np.where(peak == 0, NOTHING, exponent + shift))

    def __getitem__(self, steps: int | slice) -> "Scaled":
        return Scaled(self.mantissa[steps], self.exponent[steps])

    def __add__(self, other: "Scaled") -> "Scaled":
        exponent = np.maximum(self.exponent, other.exponent)
        return Scaled.of(self.at(exponent) + other.at(exponent), exponent)

    def at(self, exponent: Array | int) -> Array:
        """The mantissa that goes with another exponent. At 0, that is the plain value."""
        return np.ldexp(self.mantissa, self.exponent - exponent)

    def log10_norm(self) -> Array:
        """(..., batch), with −inf for an exact zero."""
        tidy, squares = self, squared_norms(self.mantissa)
        if not ((squares > SMALLEST**2) & (squares < LARGEST**2)).all():
            tidy = Scaled.of(self.mantissa, self.exponent)
            squares = squared_norms(tidy.mantissa)
        with np.errstate(divide="ignore"):
            log10: Array = np.log10(squares) / 2 + tidy.exponent[..., 0, :] * np.log10(2)
        return log10
