"""What a cell's diagram is made of. Positions are on a sheet of WIDTH × HEIGHT."""

from dataclasses import dataclass

from lstmsim_ui.widgets.drawing import Align

WIDTH, HEIGHT = 780, 340
Point = tuple[float, float]


@dataclass(frozen=True)
class Wire:
    points: tuple[Point, ...]
    role: str
    needs: str = ""
    """The quantity with whose stage it lights up. With none it is always lit."""
    carries: str = ""
    """The field of the reading that sets its thickness."""
    head: bool = True


@dataclass(frozen=True)
class Operator:
    at: Point
    sign: str
    """"f" stands for the layer's activation."""
    role: str
    needs: str


@dataclass(frozen=True)
class Box:
    """A quantity that comes from a preactivation."""

    at: Point
    quantity: str


@dataclass(frozen=True)
class Readout:
    at: Point
    field: str
    role: str
    needs: str = ""
    caption: str = "{value}"
    align: Align = "centre"
    adds_to: str = ""
    """The field that it is a term of. A sum's terms get enough digits to give their total."""


@dataclass(frozen=True)
class Symbol:
    at: Point
    latex: str
    role: str
    needs: str = ""
    align: Align = "left"


Part = Wire | Operator | Box | Readout | Symbol
