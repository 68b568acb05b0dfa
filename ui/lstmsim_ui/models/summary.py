"""What a model's file held, what was left out, and a control for all that had to be assumed."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QLabel, QLineEdit, QMenu, QSizePolicy, QWidget

from lstmsim.inspection import outline, scaling
from lstmsim.model.readers import Numbers, TokenIds
from lstmsim.model.summary import Assumption
from lstmsim.support.language import listed, tr
from lstmsim_ui.core.file_dialogs import ask_to_open
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.models.opener import Opener
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import Choice, MenuButton, as_tip, button, column, label

MOST_LEFT_OUT = 12


class ModelSummary(QWidget):
    """Made anew for each model."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._opener = opener = workspace.service(Opener)
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(theme.px(5))
        self._grid.setColumnStretch(0, 5)
        self._grid.setColumnStretch(1, 9)
        self._grid.setContentsMargins(0, 0, theme.px(6), 0)
        self.setLayout(column(self._grid, None))
        model, summary = opener.model, opener.model.about.summary

        found = tr("Found in the {format} file", format=summary.format) if summary else tr("Parts")
        self._add_heading(found)
        for name, what in outline.parts(model):
            self._add_row(name, _text(what))
        if summary and summary.left_out:
            self._add_heading(tr("Left out"))
            self._add(names := _text(listed(summary.left_out, MOST_LEFT_OUT)))
            names.setToolTip(as_tip("\n".join(summary.left_out[:60])))
        if summary and summary.assumptions:
            self._add_heading(tr("Assumed, as the file does not say"))
            for assumption in summary.assumptions:
                self._add_assumption(assumption)
            if not opener.can_assume():
                self._add(_text(tr("To change these, open the original file."), "hint"))
        self._add_input()
        if summary and summary.notes:
            self._add_heading(tr("Good to know"))
            for note in summary.notes:
                self._add(_text(str(note), "hint"))

    def _add(self, widget: QWidget) -> None:
        self._grid.addWidget(widget, self._grid.rowCount(), 0, 1, 2)

    def _add_heading(self, text: str) -> None:
        heading = _text(text)
        heading.setFont(theme.font(bold=True))
        heading.setContentsMargins(0, theme.px(8) * bool(self._grid.count()), 0, 0)
        self._add(heading)

    def _add_row(self, name: str, widget: QWidget) -> None:
        place = self._grid.rowCount()
        title = _text(name, "hint")
        title.setToolTip(as_tip(name))
        for side, part in enumerate((title, widget)):
            self._grid.addWidget(part, place, side)
            policy = part.sizePolicy()
            policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
            part.setSizePolicy(policy)

    def _add_assumption(self, assumption: Assumption) -> None:
        options = {option: assumption.label(option) for option in assumption.options}
        choice = Choice(
            assumption.question, options, partial(self._opener.assume, assumption.topic)
        )
        choice.setObjectName(f"assume_{assumption.topic}")
        choice.setProperty("kind", "small")
        choice.show_key(assumption.answer)
        choice.setToolTip(as_tip(choice.currentText()))
        choice.setEnabled(self._opener.can_assume())
        self._add_row(assumption.question, choice)

    def _add_input(self) -> None:
        model, source = self._opener.model, self._opener.source()
        if isinstance(model.reader, TokenIds) or (source and "vocabulary" in source[1]):
            self._add_heading(tr("Vocabulary"))
            self._add(button(tr("Choose a JSON or text file…"), self._ask_for_vocabulary))
        if isinstance(model.reader, Numbers):
            self._add_scaling(model.reader)

    def _add_scaling(self, reader: Numbers) -> None:
        self._add_heading(tr("Scaling of the input"))
        self._add(_text(tr("The model sees (number − offset) / scale."), "hint"))
        self._boxes = []
        for name, title, values in (
            ("offset", tr("Offset"), reader.offset),
            ("scale", tr("Scale"), reader.scale),
        ):
            box = QLineEdit(" ".join(repr(value).removesuffix(".0") for value in values))
            box.setObjectName(name)
            box.setAccessibleName(title)
            box.setToolTip(tr("One number for all inputs, or one for each"))
            box.setCursorPosition(0)
            box.editingFinished.connect(self._typed)
            self._add_row(title, box)
            self._boxes.append(box)
        fit = MenuButton(tr("Fit to this sequence"), self._fill_methods)
        fit.setToolTip(tr("Exact only if this sequence is the data that the model was trained on"))
        self._add_row("", fit)

    def _fill_methods(self, menu: QMenu) -> None:
        for method, title in scaling.METHODS.items():
            menu.addAction(tr(title), partial(self._opener.fit_scaling, method))
        menu.addAction(tr("No scaling"), partial(self._opener.scale, lambda: ((), ())))

    def _typed(self) -> None:
        # The two belong together, so tabbing from one to the other applies nothing yet.
        moving_on = any(box.hasFocus() and box is not self.sender() for box in self._boxes)
        if not moving_on and any(box.isModified() for box in self._boxes):
            offset, scale = (box.text() for box in self._boxes)
            for box in self._boxes:
                box.setModified(False)
            self._opener.scale(
                lambda: (scaling.parse_scaling(offset), scaling.parse_scaling(scale))
            )

    def _ask_for_vocabulary(self) -> None:
        suffixes = (".json", ".txt", ".tsv", ".csv", ".vocab")
        ask_to_open(self.window(), tr("Open a vocabulary"), suffixes, self._opener.use_vocabulary)


def _text(text: str, kind: str = "") -> QLabel:
    """A label that wraps, and never widens the panel, however long a name in the file is."""
    made = label(text, kind, wrap=True)
    made.setMinimumWidth(1)
    return made
