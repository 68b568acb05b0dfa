"""Vectors with their own power of two, so that a gradient can pass 1e±308 and stay exact."""

from dataclasses import dataclass

import numpy as np

from lstmsim.support.arrays import Array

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

    def __getitem__(self, key: int | slice | tuple[slice, slice]) -> "Scaled":
        """Some steps, or some steps and features."""
        return Scaled(self.mantissa[key], self.exponent[key[0] if isinstance(key, tuple) else key])

    def __array__(self, dtype: None = None, copy: None = None) -> Array:
        return self.at(0)

    def __add__(self, other: "Scaled") -> "Scaled":
        exponent = np.maximum(self.exponent, other.exponent)
        return Scaled.of(self.at(exponent) + other.at(exponent), exponent)

    def at(self, exponent: Array | int) -> Array:
        """The mantissa that goes with another exponent. At 0, that is the plain value."""
        return np.ldexp(self.mantissa, self.exponent - exponent)

    @np.errstate(over="ignore", divide="ignore")
    def log10_norm(self) -> Array:
        """(..., batch), with −inf for an exact zero."""
        tidy, squares = self, np.square(self.mantissa).sum(axis=-2)
        if not ((squares > SMALLEST**2) & (squares < LARGEST**2)).all():
            tidy = Scaled.of(self.mantissa, self.exponent)
            squares = np.square(tidy.mantissa).sum(axis=-2)
        log10: Array = np.log10(squares) / 2 + tidy.exponent[..., 0, :] * np.log10(2)
        return log10
