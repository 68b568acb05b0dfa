"""Controls that are built from declared options."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from lstmsim.support.language import tr
from lstmsim.support.options import Option
from lstmsim.support.terms import terms_in
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.choices import Choice
from lstmsim_ui.widgets.definitions import UNTIL_THE_POINTER_LEAVES, definitions
from lstmsim_ui.widgets.layout import form
from lstmsim_ui.widgets.number_box import NumberBox


class Fields:
    """A control for each option, under its name. The user's changes go to `put(name, value)`."""

    def __init__(self, options: Mapping[str, Option], put: Callable[[str, Any], object]) -> None:
        self.controls: dict[str, QWidget] = {}
        self._showers: dict[str, Callable[[Any], object]] = {}
        for name, option in options.items():
            control, self._showers[name] = _control(option, partial(put, name))
            control.setObjectName(name)
            control.setAccessibleName(tr(option.label))
            named = " ".join(map(tr, (option.label, *(option.choices or {}).values())))
            control.setToolTip(f"<p>{tr(option.help)}</p>{definitions(terms_in(named))}")
            control.setToolTipDuration(UNTIL_THE_POINTER_LEAVES)
            self.controls[name] = control

    def form(self, *but: str) -> QFormLayout:
        """The ticks come last."""
        controls = [control for name, control in self.controls.items() if name not in but]
        return form(*sorted(controls, key=lambda control: isinstance(control, QCheckBox)))

    def show(self, values: Mapping[str, Any]) -> None:
        """A number that is being typed is not disturbed."""
        for name, show in self._showers.items():
            show(values[name] or 0)


def _control(option: Option, put: Callable[[Any], object]) -> tuple[QWidget, Callable[[Any], None]]:
    if option.choices:
        choice = Choice("", {key: tr(title) for key, title in option.choices.items()}, put)
        return choice, choice.show_key
    if not option.range:
        tick = QCheckBox(tr(option.label))
        tick.clicked.connect(lambda: put(tick.isChecked()))
        return tick, lambda value: tick.setChecked(bool(value))
    box = NumberBox("", *option.range, put, option.decimals)
    box.setFixedWidth(theme.px(96))
    box.setSpecialValueText(tr(option.zero))
    box.setSingleStep(0.1 if option.decimals == 2 else 1)
    if option.decimals > 2:
        box.setStepType(box.StepType.AdaptiveDecimalStepType)
    return box, box.show_value
