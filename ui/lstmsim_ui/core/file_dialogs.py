"""Asking for a file. Each dialog opens in the folder of the last."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QGridLayout, QWidget

from lstmsim.support.language import tr
from lstmsim_ui.core.preferences import settings
from lstmsim_ui.widgets.dialogs import ask

Chosen = Callable[[Path], object]


def ask_to_open(parent: QWidget, title: str, suffixes: Sequence[str], chosen: Chosen) -> None:
    dialog = _file_dialog(parent, title, chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    patterns = " ".join(f"*{suffix}" for suffix in suffixes)
    dialog.setNameFilters([tr("Supported files") + f" ({patterns})", tr("All files") + " (*)"])
    dialog.open()


def ask_to_save(
    parent: QWidget,
    title: str,
    name: str,
    chosen: Chosen,
    other_suffixes: Sequence[str] = (),
    appends: bool = False,
    option: QWidget | None = None,
) -> None:
    """`name` is the suggestion. The chosen path always ends in its suffix or one of the others.

    Unless the caller `appends` to the file, the user is asked before one is replaced.
    """

    def complete(path: Path) -> None:
        if path.suffix.lower() in suffixes.values():
            chosen(path)
            return
        # Qt adds no suffix to a name such as "run 1.5", and so has not looked for that file.
        path = path.with_name(f"{path.name}.{dialog.defaultSuffix()}")
        if path.exists() and not appends:
            question = tr("{name} already exists. Replace it?", name=path.name)
            ask(parent, question, {tr("Replace"): lambda: chosen(path)})
        else:
            chosen(path)

    suffixes = {f"*{suffix}": suffix for suffix in (Path(name).suffix.lower(), *other_suffixes)}
    dialog = _file_dialog(parent, title, complete)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, appends)
    dialog.setNameFilters(list(suffixes))
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.filterSelected.connect(lambda pattern: dialog.setDefaultSuffix(suffixes[pattern]))
    if option:
        dialog.setOption(QFileDialog.Option.DontUseNativeDialog)  # the system's takes no widget
        grid = dialog.layout()
        assert isinstance(grid, QGridLayout)
        grid.addWidget(option, grid.rowCount(), 1, 1, -1)
    dialog.selectFile(Path(name).stem if other_suffixes else name)
    dialog.open()


def _file_dialog(parent: QWidget, title: str, chosen: Chosen) -> QFileDialog:
    def take(name: str) -> None:
        settings().setValue("folder", str(Path(name).parent))
        chosen(Path(name))

    dialog = QFileDialog(parent, title, str(settings().value("folder", "")))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(take)
    return dialog
