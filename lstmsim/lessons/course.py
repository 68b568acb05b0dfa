"""The built-in lessons, in the order and the parts of a course."""

from pathlib import Path

from lstmsim.support.language import phrase
from lstmsim_assets import FOLDER

PARTS = {
    1: phrase("Recurrent networks"),
    4: phrase("Gates and memory"),
    7: phrase("Gradients"),
    10: phrase("Other networks"),
}
"""By the number of each part's first lesson."""


def built_in_lessons() -> list[Path]:
    return sorted((FOLDER / "lessons").resolve().glob("*.toml"))
