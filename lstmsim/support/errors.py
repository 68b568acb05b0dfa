"""The one error that users are meant to read, and how its message names an argument.

A message names an argument as Python does: `far_values="real"`. The command line reads that as
--far-values real. The window has controls in place of arguments, so it names none.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

Caller = Literal["python", "command", "window"]
ARGUMENT = re.compile(r"`(\w+)=([^`]*)`")

_caller: Caller = "python"


class InputError(ValueError):
    """Text, a file or a setting cannot be used. The message names the cause in plain words."""


@contextmanager
def speaking_to(caller: Caller) -> Iterator[None]:
    """It holds for all threads."""
    global _caller
    before, _caller = _caller, caller
    try:
        yield
    finally:
        _caller = before


def flag(argument: str) -> str:
    return "--" + argument.replace("_", "-")


def spelled(text: str) -> str:
    """Our own words, never a user's, with each argument as the caller would write it."""
    if _caller != "command":
        return text
    return ARGUMENT.sub(lambda found: f"{flag(found[1])} {found[2]}".replace('"', "").strip(), text)


def advised(cause: str, advice: str, in_window: str = "") -> str:
    """A cause, and the argument that mends it."""
    return f"{cause} {in_window if _caller == 'window' else spelled(advice)}".rstrip()
