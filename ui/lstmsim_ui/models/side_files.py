"""Controls for what a model's file lacks: vocabulary, scaling, names of classes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QLineEdit, QMenu, QSizePolicy, QWidget

from lstmsim.formats import pickles, side_files
from lstmsim.formats.side_files import Role
from lstmsim.inspection import scaling
from lstmsim.model.answers import class_count
from lstmsim.model.readers import Numbers, TokenIds
from lstmsim.session.opened import Opened
from lstmsim.support.language import phrase, quoted, tr
from lstmsim_ui.core import worker
from lstmsim_ui.core.file_dialogs import ask_to_open
from lstmsim_ui.models.opener import Revise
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

    def __init__(self, opened: Opened, revise: Revise) -> None:
        super().__init__()
        self._revise, self._job = revise, worker.Job(self)
        self.hide()
        if opened.path:
            self._job.start(partial(side_files.beside, opened.path, opened.model), self._offer)

    def _offer(self, found: list[tuple[Role, Path]]) -> None:
        self.setLayout(grid := SummaryGrid())
        grid.add_heading(tr("Found beside the model"))
        for role, path in found:
            text = as_menu_text(tr("Use {name}", name=quoted(path.name, 22)))
            offer = button(text, partial(_use, self._revise, role, path), "primary")
            offer.setToolTip(as_tip(str(path)))
            grid.add_row(tr(TITLES[role]), offer)
        self.setVisible(bool(found))


def add_side_files(parent: QWidget, grid: SummaryGrid, opened: Opened, revise: Revise) -> None:
    """Controls for the vocabulary and the names of the classes."""
    model, chosen = opened.model, opened.options.get("vocabulary")
    if isinstance(model.reader, TokenIds) or chosen:
        grid.add_heading(tr(TITLES["vocabulary"]))
        text = tr("Choose a tokenizer or vocabulary…")
        if chosen:
            text = as_menu_text(tr("Replace {name}…", name=quoted(Path(chosen).name, 22)))
        grid.add(chooser := button(text, partial(_ask, parent, revise, "vocabulary")))
        chooser.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    if count := class_count(model):
        grid.add_heading(tr(TITLES["classes"]))
        hint = tr("{count:,} names in order, parted by commas", count=count)
        names = ", ".join(model.about.classes)
        grid.add(typed_box("classes", names, hint, partial(_use, revise, "classes")))


class ScalingControls(QObject):
    def __init__(
        self,
        parent: QWidget,
        grid: SummaryGrid,
        opened: Opened,
        text: Callable[[], str],
        revise: Revise,
    ) -> None:
        super().__init__(parent)
        self._parent, self._model, self._text, self._revise = parent, opened.model, text, revise
        reader = opened.model.reader
        assert isinstance(reader, Numbers)
        grid.add(wrapped(tr("The model sees (number − offset) / scale."), "hint"))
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
            grid.add_row(title, box)
            self._boxes.append(box)
        fit = MenuButton(tr("Fit to this sequence"), self._fill_methods)
        fit.setToolTip(tr("Exact only if this sequence is the data that the model was trained on"))
        grid.add_row("", fit)
        grid.add_row("", MenuButton(tr("From a saved scaler"), self._fill_scalers))

    def _fill_methods(self, menu: QMenu) -> None:
        for method, title in scaling.METHODS.items():
            fit = partial(Opened.fitted, text=self._text(), method=method)
            menu.addAction(tr(title), partial(self._revise, fit))
        menu.addAction(tr("No scaling"), lambda: self._revise(lambda each: each.scaled("", "")))

    def _fill_scalers(self, menu: QMenu) -> None:
        ask = partial(_ask, self._parent, self._revise)
        menu.addAction(tr("For the input…"), partial(ask, "scaler"))
        if self._model.network.head and not self._model.labels:
            menu.addAction(tr("For the output…"), partial(ask, "output-scaler"))

    def _typed(self) -> None:
        # The two belong together, so tabbing from one to the other applies nothing yet.
        moving_on = any(box.hasFocus() and box is not self.sender() for box in self._boxes)
        if not moving_on and any(box.isModified() for box in self._boxes):
            offset, scale = (box.text() for box in self._boxes)
            for box in self._boxes:
                box.setModified(False)
            self._revise(lambda opened: opened.scaled(offset, scale))


def _ask(parent: QWidget, revise: Revise, role: Role) -> None:
    suffixes = pickles.SUFFIXES if "scaler" in role else side_files.SUFFIXES
    ask_to_open(parent.window(), tr(TITLES[role]), suffixes, partial(_use, revise, role))


def _use(revise: Revise, role: Role, file: Path | str) -> None:
    revise(lambda opened: opened.with_files({role: str(file)}))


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
