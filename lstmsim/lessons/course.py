"""The built-in lessons, in the order and the parts of a course."""

from pathlib import Path

from lstmsim.support.language import phrase, tr
from lstmsim.support.limits import check_range
from lstmsim_assets import FOLDER

PARTS = {
    1: phrase("Recurrent networks"),
    3: phrase("Why an RNN forgets"),
    5: phrase("The LSTM"),
    10: phrase("Other networks"),
    12: phrase("After the LSTM"),
    14: phrase("Optional"),
}
"""By the number of each part's first lesson."""


LESSONS = (FOLDER / "lessons").resolve()
SHORT_PATH = LESSONS / "the-lstm.toml"
"""Five minutes on the LSTM, apart from the course."""


def built_in_lessons() -> list[Path]:
    """Those of the course."""
    return sorted(LESSONS.glob("[0-9]*.toml"))


def lesson_by_number(number: int) -> Path:
    check_range(tr("A built-in lesson's number"), number, 1, len(built_in_lessons()))
    return built_in_lessons()[number - 1]
