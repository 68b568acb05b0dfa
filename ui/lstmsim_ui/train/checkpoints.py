"""Which of a race's checkpoints is on show."""

from collections.abc import Callable

from lstmsim.model.model import Model
from lstmsim.training.race import RaceSnapshot


class Checkpoints:
    def __init__(
        self, outcome: Callable[[], RaceSnapshot | None], changed: Callable[[], object]
    ) -> None:
        self._outcome, self._changed = outcome, changed
        self.rewound_to: int | None = None
        """The update that the user went back to."""
        self.prefers_best = True
        """Whether each racer's best checkpoint stands for it, and not its newest."""

    @property
    def rewound(self) -> bool:
        return self.rewound_to is not None

    @property
    def shows_best(self) -> bool:
        return self.prefers_best and not self.rewound

    @property
    def index(self) -> int:
        """The newest, unless the user went back."""
        updates = self._updates()
        wanted = updates[-1] if self.rewound_to is None else self.rewound_to
        return min(range(len(updates)), key=lambda index: abs(updates[index] - wanted))

    @property
    def models(self) -> tuple[Model, ...]:
        """Those on show. The user's own data can be overfitted, so there they are the `chosen`."""
        if (outcome := self._outcome()) and not outcome.history.settings.data:
            return outcome.models[self.index]
        return self.chosen

    @property
    def chosen(self) -> tuple[Model, ...]:
        """Those that are opened and saved: each at its best, unless the user went elsewhere."""
        if not (outcome := self._outcome()):
            return ()
        if not self.shows_best:
            return outcome.models[self.index]
        racers = range(len(outcome.history.lanes))
        return tuple(outcome.models[outcome.best(racer)][racer] for racer in racers)

    def prefer_best(self, best: bool) -> None:
        self.prefers_best, self.rewound_to = best, None
        self._changed()

    def rewind_to(self, update: int) -> None:
        """Show the nearest checkpoint. At the newest, the view follows the race again."""
        self.rewound_to = update
        if self.index == len(self._updates()) - 1:
            self.rewound_to = None
        self._changed()

    def move(self, by: int) -> None:
        updates = self._updates()
        self.rewind_to(updates[min(max(self.index + by, 0), len(updates) - 1)])

    def _updates(self) -> tuple[int, ...]:
        return outcome.history.checkpoints if (outcome := self._outcome()) else (0,)
