"""Settings that are kept between runs of the program."""

import json
from pathlib import Path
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


def recent_paths(key: str) -> list[Path]:
    """The newest first."""
    try:
        return [Path(name) for name in json.loads(str(settings().value(key, "[]")))]
    except (ValueError, TypeError):
        return []


def remember_path(key: str, path: Path, limit: int) -> None:
    paths = dict.fromkeys([path, *recent_paths(key)])
    settings().setValue(key, json.dumps([str(each) for each in paths][:limit]))


def load_preferences() -> Preferences:
    try:
        return msgspec.json.decode(str(settings().value("preferences", "{}")), type=Preferences)
    except msgspec.DecodeError:
        return Preferences()


def remember(**fields: object) -> None:
    """Store only these fields, so that a command-line option is not stored with them."""
    stored = msgspec.structs.replace(load_preferences(), **fields)
    settings().setValue("preferences", msgspec.json.encode(stored).decode())
