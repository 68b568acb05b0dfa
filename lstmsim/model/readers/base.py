"""What every reader can do, so that its users need not ask which kind it is."""

from typing import TYPE_CHECKING

import msgspec

from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr

if TYPE_CHECKING:
    from lstmsim.model.readers.numbers import Numbers

EXAMPLE_STEPS = 24


class BaseReader(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The defaults suit a reader of text. Each kind also has `read` for typed text,
    `read_tokens` for a list of tokens, `read_rows` for an array, and its `outline` in words.
    """

    is_series = False

    @property
    def unit(self) -> str:
        """What one step is: "words", "characters", "ids" or "numbers"."""
        raise NotImplementedError

    @property
    def separator(self) -> str:
        """What is typed between two steps."""
        return "" if self.unit == "characters" else " "

    @property
    def size(self) -> int:
        """How many token ids it has."""
        return len(self.tokens)

    @property
    def tokens(self) -> tuple[str, ...]:
        """The token of each id, if it knows them."""
        return ()

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of the table columns that its model was trained on."""
        return ()

    @property
    def numbers_per_step(self) -> int:
        """How many numbers are typed for one step."""
        return 0

    @property
    def is_scaled(self) -> bool:
        return False

    def example(self, padding: float | None = None) -> str:
        """A text that it takes, and in which no step is `padding`."""
        raise NotImplementedError

    def stock_example(self, padding: float | None = None) -> str:
        """An example for a model of the user's own data, which must quote nothing of the data."""
        return self.example(padding)

    def scaled(self, scaler: "Numbers") -> "Numbers":
        """The reader with a scaler's offset and scale in place of its own."""
        raise InputError(tr("This model reads tokens, so there is nothing to scale."))

    def unscaled(self, inputs: Array) -> Array:
        """From what the model sees, (..., width), back to the numbers as typed."""
        return inputs
