"""The race's two forms. A newly declared option of a recipe or a design appears in them."""

from functools import partial
from typing import Any

from msgspec.structs import asdict, replace

from lstmsim.cells import CELLS
from lstmsim.design import Design
from lstmsim.support.options import options_of
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.race_settings import RaceSettings
from lstmsim_ui.train.trainer import Trainer
from lstmsim_ui.widgets.fields import Fields

SIZES = ("units", "layers")
IN_SIGHT = ("gap", "learning_rate", "clip")


class RaceFields(Fields):
    """The recipe, and what all the racers share. `more` holds all but those `IN_SIGHT`."""

    def __init__(self, trainer: Trainer) -> None:
        options = options_of(Design, *SIZES) | options_of(Recipe)
        super().__init__(options | options_of(RaceSettings, "stop_when_solved"), self._put)
        self._trainer, self.more = trainer, self.form(*IN_SIGHT)

    def follow(self) -> None:
        settings = self._trainer.settings
        self.show(settings.option_values())
        for name in SIZES:
            self.more.setRowVisible(self.controls[name], not settings.origin)
        traits = settings.data.traits if settings.data else ()
        for name, option in options_of(Recipe).items():
            if option.needs:
                self.more.setRowVisible(self.controls[name], option.needs in traits)

    def _put(self, name: str, value: object) -> None:
        self._trainer.change(lambda settings: settings.with_option(name, value))


class RacerFields(Fields):
    """One racer's design."""

    def __init__(self, trainer: Trainer, index: int) -> None:
        super().__init__(
            options_of(Design),
            lambda name, value: trainer.change(partial(_with_racer_value, index, name, value)),
        )
        self._trainer, self._index, self.rows = trainer, index, self.form()

    def follow(self) -> None:
        design, task = self._trainer.settings.racers[self._index], self._trainer.task
        self.show(asdict(design))
        gated = bool(CELLS[design.cell].memory_gate)
        for name, applies in (
            ("bidirectional", bool(task and task.may_read_ahead)),
            ("chrono", gated),
            ("forget_bias", gated and not design.chrono),
            ("activation", not gated),
        ):
            self.rows.setRowVisible(self.controls[name], applies)


def _with_racer_value(index: int, name: str, value: Any, settings: RaceSettings) -> RaceSettings:
    old = settings.racers[index]
    if name == "cell" and value != old.cell:
        return settings.with_racers(index, settings.usual_racer(value, like=old))
    return settings.with_racers(index, replace(old, **{name: value}))
