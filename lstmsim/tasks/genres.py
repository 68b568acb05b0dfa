"""The kinds of data that a user can bring, and the defaults that suit each."""

from typing import Literal, NamedTuple

from lstmsim.design import Design
from lstmsim.tasks.recipe import Recipe

Genre = Literal["series", "labels", "characters", "words", "lines"]
FORGET_BIAS = 3.0


class Usual(NamedTuple):
    design: Design
    """Of a cell with gates."""
    recipe: Recipe
    fitted: tuple[str, ...] = ()
    """The fields of the recipe that the task fits to the data."""
    traits: tuple[str, ...] = ()
    """What such data is, for an option that `needs` it."""


GENRES: dict[Genre, Usual] = {
    "series": Usual(
        Design(forget_bias=0.0),  # a forecast hangs mostly on the last few steps
        Recipe(gap=24, learning_rate=0.01, decay=True),
        fitted=("gap",),
        traits=("a series",),
    ),
    "labels": Usual(
        Design(units=32, forget_bias=FORGET_BIAS),
        Recipe(learning_rate=0.005, decay=True),
        fitted=("gap", "updates"),
    ),
    # Texts need memories of all lengths. With 48 units, none learns to remember an open quote.
    "characters": Usual(
        Design(units=128, forget_bias=0, chrono=300),
        Recipe(gap=128, optimizer="muon", learning_rate=0.03, decay=True, carry=True),
        traits=("a text", "running text"),
    ),
    "words": Usual(
        Design(units=48, forget_bias=0, chrono=30),
        Recipe(gap=32, optimizer="muon", learning_rate=0.015, decay=True, carry=True),
        traits=("a text", "running text"),
    ),
    "lines": Usual(
        Design(units=48, forget_bias=0, chrono=30),
        Recipe(updates=2000, learning_rate=0.01, decay=True),
        fitted=("gap", "mark_weight"),
        traits=("a text",),
    ),
}
