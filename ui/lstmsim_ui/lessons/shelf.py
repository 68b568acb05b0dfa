"""What is remembered about lessons: the user's own files, and whether to offer the first."""

from pathlib import Path

from lstmsim_assets import FOLDER
from lstmsim_ui.core.preferences import remember_path, settings

MOST_OWN = 5


def remember_lesson(path: Path) -> None:
    dismiss_hint()
    if not path.is_relative_to(FOLDER.resolve()):
        remember_path("lessons", path, MOST_OWN)


def wants_hint() -> bool:
    return not settings().contains("lesson_hint_seen")


def dismiss_hint() -> None:
    settings().setValue("lesson_hint_seen", True)
