"""A race as an experiment stores it, with all that it needs to resume."""

import msgspec

from lstmsim.formats.files import DataFile
from lstmsim.training.learner_snapshot import Progress
from lstmsim.training.race import History


class SavedRace(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    history: History
    checkpoints: list[list[int]]
    """For each checkpoint, each racer's number among the file's models."""
    learners: list[Progress] = []
    data: int | None = None
    """The number of the user's text or series among the file's data."""
    file: DataFile | None = None
    included: bool = True
    """Whether the user wants the `data` there. A recovery copy holds it in any case."""

    def __post_init__(self) -> None:
        history = self.history
        rows = (history.settings.racers, history.lanes, *self.checkpoints)
        racers = {*map(len, rows), len(self.learners or history.lanes)}
        if len(racers) > 1 or not 0 < len(self.checkpoints) == len(history.checkpoints):
            raise ValueError("a race's checkpoints do not fit its history")
        if self.learners and history.settings.data and self.data is None and not self.file:
            raise ValueError("a race lacks its data")
