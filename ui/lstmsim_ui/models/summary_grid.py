"""The layout of the model's summary and questions: headings, and rows of a name and a control."""

from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.labels import as_tip, label


class SummaryGrid(QGridLayout):
    def __init__(self, left: int = 5, right: int = 9) -> None:
        super().__init__()
        self.setVerticalSpacing(theme.px(5))
        self.setColumnStretch(0, left)
        self.setColumnStretch(1, right)
        self.setContentsMargins(0, 0, theme.px(6), 0)

    def add(self, widget: QWidget) -> None:
        self.addWidget(widget, self.rowCount(), 0, 1, 2)

    def add_heading(self, text: str) -> None:
        heading = wrapped(text)
        heading.setFont(theme.font(bold=True))
        heading.setContentsMargins(0, theme.px(8) * bool(self.count()), 0, 0)
        self.add(heading)

    def add_row(self, name: str | QWidget, widget: QWidget) -> None:
        place = self.rowCount()
        if isinstance(title := name, str):
            title = wrapped(tip := title, "hint")
            title.setToolTip(as_tip(tip))
        for side, part in enumerate((title, widget)):
            self.addWidget(part, place, side)
            policy = part.sizePolicy()
            policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
            part.setSizePolicy(policy)


def wrapped(text: str, kind: str = "") -> QLabel:
    """A label that wraps, and never widens the panel, however long a name in the file is."""
    made = label(text, kind, wrap=True)
    made.setMinimumWidth(1)
    return made
