"""Controls for the fields of frozen settings, and the race's two forms."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from lstmsim.cells import CELLS
from lstmsim.design import INITIALISATIONS, Design
from lstmsim.support import limits
from lstmsim.support.language import tr
from lstmsim.tasks.recipe import RANGES
from lstmsim.training.race_settings import RaceSettings, usual_design
from lstmsim_ui.train.trainer import Trainer
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.choices import Choice
from lstmsim_ui.widgets.layout import form
from lstmsim_ui.widgets.number_box import NumberBox


class Fields:
    """Makes controls that read a field by `get(name)`, and write it by `put(name, value)`."""

    def __init__(self, get: Callable[[str], Any], put: Callable[[str, Any], object]) -> None:
        self._get, self._put = get, put
        self._showers: dict[str, tuple[QWidget, Callable[[Any], object]]] = {}
        self._shown: dict[str, Any] = {}

    def number(
        self, field: str, title: str, low: float, high: float, decimals: int = 0, zero: str = ""
    ) -> NumberBox:
        typed = partial(self._typed, field, float if decimals else int)
        box = NumberBox(title, low, high, typed, decimals)
        box.setFixedWidth(theme.px(96))
        if decimals > 2:
            box.setStepType(box.StepType.AdaptiveDecimalStepType)
        box.setSpecialValueText(zero)
        self._add(field, title, box, box.setValue)
        return box

    def choice(self, field: str, title: str, options: Mapping[Any, str]) -> Choice[Any]:
        choice = Choice(title, options, partial(self._typed, field, str))
        self._add(field, title, choice, choice.show_key)
        return choice

    def tick(self, field: str, title: str) -> QCheckBox:
        box = QCheckBox(title)
        box.toggled.connect(partial(self._typed, field, bool))
        self._add(field, title, box, box.setChecked)
        return box

    def follow(self) -> None:
        """Only what has changed is shown anew, so that a running race never disturbs typing."""
        for field, (control, show) in self._showers.items():
            if (value := self._get(field)) != self._shown.get(field):
                self._shown[field] = value
                control.blockSignals(True)
                show(value)
                control.blockSignals(False)

    def _typed(self, field: str, kind: Callable[[Any], object], value: object) -> None:
        self._shown[field] = kind(value)
        self._put(field, kind(value))

    def _add(self, field: str, title: str, control: QWidget, show: Callable[[Any], object]) -> None:
        control.setObjectName(field)
        control.setAccessibleName(title)
        self._showers[field] = control, show


class RaceFields(Fields):
    """The recipe, and what all the racers share."""

    def __init__(self, trainer: Trainer) -> None:
        super().__init__(
            lambda field: _race_value(trainer.settings, field),
            lambda field, value: trainer.change(partial(_with_race_value, field, value)),
        )
        self._trainer = trainer
        self._carry = self.tick("carry", tr("Carry the state from batch to batch"))
        self._marks = self.of_recipe("mark_weight", tr("Weight of punctuation and line ends"), 1)
        self._sizes = _size_boxes(self)
        self.more = self._more_settings()

    def follow(self) -> None:
        super().follow()
        data = self._trainer.settings.data
        text = data if data and data.kind == "text" else None
        for box in self._sizes:
            self.more.setRowVisible(box, not self._trainer.settings.origin)
        self.more.setRowVisible(self._marks, bool(text))
        self.more.setRowVisible(self._carry, bool(text and not text.lines))

    def of_recipe(self, field: str, title: str, decimals: int = 0, zero: str = "") -> NumberBox:
        return self.number(field, title, *RANGES[field][1:], decimals, zero)

    def _more_settings(self) -> QFormLayout:
        return form(
            *self._sizes,
            self.of_recipe("updates", tr("Updates")),
            self.of_recipe("batch", tr("Batch size")),
            self.choice(
                "optimizer", tr("Optimizer"), {"adam": "Adam", "sgd": "SGD", "muon": "Muon"}
            ),
            self.of_recipe("truncate", tr("Truncate backpropagation at"), zero=tr("never")),
            self.of_recipe("seed", tr("Seed")),
            self._marks,
            self._carry,
            self.tick("curriculum", tr("Curriculum: start with short sequences and let them grow")),
            self.tick("decay", tr("Lower the learning rate as it goes")),
            self.tick("stop_when_solved", tr("Stop each model once it has solved the task")),
        )


class RacerFields(Fields):
    """One racer's design."""

    def __init__(self, trainer: Trainer, index: int) -> None:
        super().__init__(
            lambda field: getattr(trainer.settings.racers[index], field) or 0,
            lambda field, value: trainer.change(partial(_with_racer_value, index, field, value)),
        )
        self._trainer, self._index = trainer, index
        starts = {key: tr(title) for key, title in INITIALISATIONS.items()}
        self._bias = self.number("forget_bias", tr("Forget bias"), -20, 20, 1)
        self._chrono = self.number("chrono", tr("Chrono start"), 0, limits.MAX_TOKENS, 0, tr("off"))
        self._chrono.setToolTip(
            tr("Each unit starts with a memory of its own length, up to this many steps.")
        )
        self._activation = self.choice(
            "activation", tr("Activation"), {"tanh": "tanh", "relu": "ReLU"}
        )
        gain = self.number("gain", tr("Recurrent gain"), 0, 100, 2)
        gain.setSingleStep(0.1)
        self._two_way = self.tick("bidirectional", tr("Bidirectional"))
        self.form = form(
            self.choice("cell", tr("Cell"), {key: tr(cell.title) for key, cell in CELLS.items()}),
            *_size_boxes(self),
            self._two_way,
            self.choice("initialisation", tr("Initialisation"), starts),
            gain,
            self._chrono,
            self._bias,
            self._activation,
        )

    def follow(self) -> None:
        super().follow()
        design = self._trainer.settings.racers[self._index]
        task = self._trainer.task
        self.form.setRowVisible(self._two_way, bool(task and task.may_read_ahead))
        gated = bool(CELLS[design.cell].memory_gate)
        self.form.setRowVisible(self._chrono, gated)
        self.form.setRowVisible(self._bias, gated and not design.chrono)
        self.form.setRowVisible(self._activation, not gated)


def _size_boxes(fields: Fields) -> tuple[NumberBox, NumberBox]:
    return (
        fields.number("units", tr("Units"), 1, limits.MAX_UNITS),
        fields.number("layers", tr("Layers"), 1, limits.MAX_LAYERS),
    )


def _race_value(settings: RaceSettings, field: str) -> object:
    owners = settings, settings.recipe, settings.racers[0]
    return next(getattr(owner, field) for owner in owners if hasattr(owner, field))


def _with_race_value(field: str, value: object, settings: RaceSettings) -> RaceSettings:
    if hasattr(settings, field):
        return replace(settings, **{field: value})
    if hasattr(settings.recipe, field):
        return replace(settings, recipe=replace(settings.recipe, **{field: value}))
    return replace(settings, racers=tuple(replace(r, **{field: value}) for r in settings.racers))


def _with_racer_value(index: int, field: str, value: Any, settings: RaceSettings) -> RaceSettings:
    racers: list[Design] = list(settings.racers)
    old = racers[index]
    racers[index] = (
        replace(
            usual_design(value, settings.data),
            units=old.units,
            layers=old.layers,
            bidirectional=old.bidirectional,
        )
        if field == "cell" and value != old.cell
        else replace(old, **{field: value})
    )
    return replace(settings, racers=tuple(racers))
