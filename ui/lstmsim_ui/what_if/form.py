"""What the forms of the What if panel share."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from lstmsim.what_if.interventions import Change, target, with_change
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.layout import row
from lstmsim_ui.widgets.number_box import NumberBox
from lstmsim_ui.widgets.slider import Slider

NOTCHES = 200
LARGEST = 1e6


class Form(QWidget):
    """One way of making a change. The panel calls `follow` while the form is on show."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace

    def follow(self) -> None:
        raise NotImplementedError

    def apply(self, change: Change, sliding: bool = False) -> None:
        """A slider's many values undo as one."""
        changes = with_change(self.workspace.state.changes, change)
        merge = repr(target(change)) if sliding else ""
        self.workspace.edit(change.describe(), merge, changes=changes)


class ValueSlider(QWidget):
    """A slider, and a box for an exact value. Only the user's changes call `chosen`."""

    def __init__(self, name: str, chosen: Callable[[float], object]) -> None:
        super().__init__()
        self._chosen, self._low, self._high = chosen, 0.0, 1.0
        self.slider = Slider(name, NOTCHES)
        self.slider.setPageStep(NOTCHES // 10)
        self.box = NumberBox(name, 0, 1, self._choose, decimals=3)
        self.box.setSingleStep(0.1)
        self.box.setFixedWidth(theme.px(92))
        self.setLayout(row(self.slider, self.box, grow=self.slider))
        self._value = 0.0
        self.slider.valueChanged.connect(self._slid)

    def value(self) -> float:
        return self._value

    def show_value(self, value: float, low: float, high: float, bounded: bool) -> None:
        """The slider spans `low` to `high`. Unless it is `bounded`, the box goes further."""
        if self.slider.isSliderDown():
            return  # a large model's results lag behind the drag
        self._low, self._high = low, high
        with QSignalBlocker(self.box):
            self.box.setRange(*((low, high) if bounded else (-LARGEST, LARGEST)))
        self._show(min(max(value, low), high) if bounded else value)

    def _show(self, value: float) -> None:
        self._value, share = value, (value - self._low) / (self._high - self._low)
        self.slider.show_notch(round(min(max(share, 0), 1) * NOTCHES))
        self.box.show_value(value)

    def _slid(self, notch: int) -> None:
        self._choose(round(self._low + notch / NOTCHES * (self._high - self._low), 3))

    def _choose(self, value: float) -> None:
        self._show(value)
        self._chosen(value)
