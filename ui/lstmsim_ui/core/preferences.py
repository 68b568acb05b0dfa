"""What is remembered between sittings."""

from typing import Annotated, Literal

import msgspec
from PySide6.QtCore import QSettings

from lstmsim.support.notation import Notation

Language = Literal["system", "en", "zh"]
SMALLEST_ZOOM, LARGEST_ZOOM = 0.7, 1.6


class Preferences(msgspec.Struct, frozen=True):
    theme: Literal["system", "light", "dark"] = "system"
    language: Language = "system"
    notation: Notation = "olah"
    zoom: Annotated[float, msgspec.Meta(ge=SMALLEST_ZOOM, le=LARGEST_ZOOM)] = 1.0


def settings() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "lstmsim", "lstmsim")


def load_preferences() -> Preferences:
    try:
        return msgspec.json.decode(str(settings().value("preferences", "{}")), type=Preferences)
    except msgspec.DecodeError:
        return Preferences()


def remember(**fields: object) -> None:
    """Store these preferences alone, so that a command-line option does not become one."""
    stored = msgspec.structs.replace(load_preferences(), **fields)
    settings().setValue("preferences", msgspec.json.encode(stored).decode())
