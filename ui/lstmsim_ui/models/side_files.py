"""The summary's controls for what a model's file lacks: vocabulary, scaling, names of classes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QSizePolicy, QWidget

from lstmsim.formats import pickles, side_files
from lstmsim.formats.side_files import Role
from lstmsim.inspection import scaling
from lstmsim.model.classes import class_count
from lstmsim.model.readers import Numbers, TokenIds
from lstmsim.support.language import phrase, quoted, tr
from lstmsim_ui.core import worker
from lstmsim_ui.core.file_dialogs import ask_to_open
from lstmsim_ui.models.opener import Opener
from lstmsim_ui.models.summary_grid import SummaryGrid, wrapped
from lstmsim_ui.widgets.controls import button
from lstmsim_ui.widgets.labels import as_tip
from lstmsim_ui.widgets.menus import MenuButton, as_menu_text

TITLES: dict[Role, str] = {
    "vocabulary": phrase("Vocabulary"),
    "scaler": phrase("Scaling of the input"),
    "output-scaler": phrase("Scaling of the output"),
    "classes": phrase("Classes"),
}


class SideFileOffers(QWidget):
    """A button for each file beside the model that would fit it. Hidden while there is none."""

    def __init__(self, opener: Opener) -> None:
        super().__init__()
        self._opener, self._job = opener, worker.Job(self)
        self.hide()
        if source := opener.source():
            self._job.start(partial(side_files.beside, source[0], opener.model), self._offer)

    def _offer(self, found: list[tuple[Role, Path]]) -> None:
        self.setLayout(grid := SummaryGrid())
        grid.add_heading(tr("Found beside the model"))
        for role, path in found:
            text = as_menu_text(tr("Use {name}", name=quoted(path.name, 22)))
            offer = button(text, partial(self._opener.use, {role: str(path)}), "primary")
            offer.setToolTip(as_tip(str(path)))
            grid.add_row(tr(TITLES[role]), offer)
        self.setVisible(bool(found))


class SideFileControls(QObject):
    def __init__(self, parent: QWidget, grid: SummaryGrid, opener: Opener) -> None:
        super().__init__(parent)
        self._parent, self._grid, self._opener = parent, grid, opener
        model, source = opener.model, opener.source()
        if isinstance(model.reader, TokenIds) or (source and "vocabulary" in source[1]):
            grid.add_heading(tr(TITLES["vocabulary"]))
            text = tr("Choose a tokenizer or vocabulary…")
            if source and (chosen := source[1].get("vocabulary")):
                text = as_menu_text(tr("Replace {name}…", name=quoted(Path(chosen).name, 22)))
            grid.add(self._chooser("vocabulary", text))
        if count := class_count(model):
            self._add_classes(count)
        if isinstance(model.reader, Numbers):
            self._add_scaling(model.reader)

    def _chooser(self, role: Role, text: str) -> QPushButton:
        made = button(text, partial(self._ask, role))
        made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        return made

    def _ask(self, role: Role) -> None:
        suffixes = pickles.SUFFIXES if "scaler" in role else side_files.SUFFIXES
        window, use = self._parent.window(), self._opener.use
        ask_to_open(window, tr(TITLES[role]), suffixes, lambda path: use({role: str(path)}))

    def _add_classes(self, count: int) -> None:
        self._grid.add_heading(tr(TITLES["classes"]))
        self._grid.add(
            typed_box(
                "classes",
                ", ".join(self._opener.model.about.classes),
                tr("{count:,} names in order, parted by commas", count=count),
                lambda text: self._opener.use({"classes": text}),
            )
        )

    def _add_scaling(self, reader: Numbers) -> None:
        self._grid.add_heading(tr(TITLES["scaler"]))
        self._grid.add(wrapped(tr("The model sees (number − offset) / scale."), "hint"))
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
            box.editingFinished.connect(self._scaling_typed)
            self._grid.add_row(title, box)
            self._boxes.append(box)
        fit = MenuButton(tr("Fit to this sequence"), self._fill_methods)
        fit.setToolTip(tr("Exact only if this sequence is the data that the model was trained on"))
        self._grid.add_row("", fit)
        self._grid.add_row("", MenuButton(tr("From a saved scaler"), self._fill_scalers))

    def _fill_methods(self, menu: QMenu) -> None:
        for method, title in scaling.METHODS.items():
            menu.addAction(tr(title), partial(self._opener.fit_scaling, method))
        menu.addAction(tr("No scaling"), partial(self._opener.scale, lambda: ((), ())))

    def _fill_scalers(self, menu: QMenu) -> None:
        menu.addAction(tr("For the input…"), partial(self._ask, "scaler"))
        if self._opener.model.network.head and not self._opener.model.labels:
            menu.addAction(tr("For the output…"), partial(self._ask, "output-scaler"))

    def _scaling_typed(self) -> None:
        # The two belong together, so tabbing from one to the other applies nothing yet.
        moving_on = any(box.hasFocus() and box is not self.sender() for box in self._boxes)
        if not moving_on and any(box.isModified() for box in self._boxes):
            offset, scale = (box.text() for box in self._boxes)
            for box in self._boxes:
                box.setModified(False)
            self._opener.scale(
                lambda: (scaling.parse_scaling(offset), scaling.parse_scaling(scale))
            )


def typed_box(name: str, text: str, hint: str, typed: Callable[[str], object]) -> QLineEdit:
    """`typed` hears each finished change once."""

    def finish() -> None:
        if box.isModified():
            box.setModified(False)
            typed(box.text().strip())

    box = QLineEdit(text, placeholderText=hint)
    box.setObjectName(name)
    box.setAccessibleName(hint)
    box.setCursorPosition(0)
    box.editingFinished.connect(finish)
    return box
