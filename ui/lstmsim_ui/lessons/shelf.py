"""What is remembered about lessons: the user's own files, and whether to offer the first."""

import json
from pathlib import Path

from lstmsim_assets import FOLDER
from lstmsim_ui.core.preferences import settings

MOST_OWN = 5


def own_lessons() -> list[Path]:
    """The newest first."""
    try:
        return [Path(name) for name in json.loads(str(settings().value("lessons", "[]")))]
    except (ValueError, TypeError):
        return []


def remember_lesson(path: Path) -> None:
    dismiss_hint()
    if not path.is_relative_to(FOLDER.resolve()):
        paths = list(dict.fromkeys([path, *own_lessons()]))[:MOST_OWN]
        settings().setValue("lessons", json.dumps([str(each) for each in paths]))


def wants_hint() -> bool:
    return not settings().contains("lesson_hint_seen")


def dismiss_hint() -> None:
    settings().setValue("lesson_hint_seen", True)
