"""What is remembered about lessons: the user's own files, their progress, and the first offer."""

import os
from hashlib import sha256
from pathlib import Path

from lstmsim_assets import FOLDER
from lstmsim_ui.core.preferences import remember_path, settings

MOST_OWN = 5


def remember_lesson(path: Path) -> None:
    dismiss_hint()
    if not path.is_relative_to(FOLDER.resolve()):
        remember_path("lessons", path, MOST_OWN)


def place_in(path: Path) -> int:
    """The scene at which a lesson was left, from 0."""
    place = str(settings().value(_key("place", path), 0))
    return int(place) if place.isdecimal() else 0


def is_finished(path: Path) -> bool:
    return settings().contains(_key("finished", path))


def remember_place(path: Path, scene: int) -> None:
    settings().setValue(_key("place", path), scene)


def remember_finished(path: Path) -> None:
    """A finished lesson starts anew, and keeps its tick."""
    remember_place(path, 0)
    settings().setValue(_key("finished", path), True)


def _key(what: str, path: Path) -> str:
    """A built-in lesson goes by its name, which stays when the app moves."""
    name = path.name if path.is_relative_to(FOLDER.resolve()) else str(path)
    return f"lesson_{what}/{sha256(os.fsencode(name)).hexdigest()[:16]}"


def wants_hint() -> bool:
    return not settings().contains("lesson_hint_seen")


def dismiss_hint() -> None:
    settings().setValue("lesson_hint_seen", True)
