"""The Help menu."""

import sys
from collections.abc import Callable
from functools import cached_property

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QGridLayout, QMenu, QMessageBox, QTextBrowser

from lstmsim import __version__
from lstmsim.support.language import tr
from lstmsim.support.terms import glossary
from lstmsim_ui.core.commands import Command
from lstmsim_ui.core.translation import resolve
from lstmsim_ui.core.worker import Job
from lstmsim_ui.shell.window import ShellFeature
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.definitions import definitions
from lstmsim_ui.widgets.dialogs import Dialog, message_box
from lstmsim_ui.widgets.labels import label
from lstmsim_ui.widgets.layout import column

COLUMNS = 3


class Help(ShellFeature):
    @cached_property
    def _job(self) -> Job:
        return Job(self)

    def commands(self) -> list[Command]:
        return [
            Command("tutorial", tr("Tutorial"), "help", self._show_tutorial),
            Command("manual", tr("Manual"), "help", lambda: self._show_manual("README.md")),
            Command("shortcuts", tr("Keyboard shortcuts"), "help", self._show_shortcuts, ["F1"]),
            Command("glossary", tr("Glossary"), "help", self._show_glossary),
            Command("about", tr("About lstmsim"), "help", self._show_about),
        ]

    def extend_menu(self, name: str, menu: QMenu) -> None:
        if name == "help" and sys.platform != "win32":
            from lstmsim_ui.shell import desktop_entry

            if desktop_entry.is_added():
                text, change = tr("Remove from the applications menu"), desktop_entry.remove
            else:
                text, change = tr("Add to the applications menu"), desktop_entry.add
            menu.addAction(text, lambda: self._report(change))

    def _report(self, change: Callable[[], str]) -> None:
        self._job.start(change, self.workspace.noticed.emit, self.window.complain)

    def _show_tutorial(self) -> None:
        is_chinese = resolve(self.window.preferences.language) == "zh"
        self._show_manual("tutorial.zh.md" if is_chinese else "tutorial.md")

    def _show_manual(self, page: str) -> None:
        from lstmsim_ui.shell.manual import Manual

        Manual(self.window, page).show()  # not modal, so that a reader can follow its steps

    def _show_shortcuts(self) -> None:
        sheet = Dialog(self.window, tr("Keyboard shortcuts"))
        sheet.setObjectName("shortcut_sheet")
        grid = QGridLayout(sheet)
        grid.setContentsMargins(*[theme.px(20)] * 4)
        grid.setHorizontalSpacing(theme.px(14))
        keyed = [command for command in self.window.commands.values() if command.keys]
        keyed.sort(key=lambda each: (each.menu not in ("go", ""), each.enabled is not None))
        rows = -(-len(keyed) // COLUMNS)
        for index, command in enumerate(keyed):
            column, row = divmod(index, rows)
            keys = QKeySequence(command.native_keys[0]).toString(
                QKeySequence.SequenceFormat.NativeText
            )
            grid.addWidget(label(keys, "key"), row, 2 * column, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(label(command.text.removesuffix("…")), row, 2 * column + 1)
        note = tr(
            "In the text box, Enter or Esc hands the keys back to the player. Over a plot, the "
            "wheel zooms, a drag pans and a double click shows everything."
        )
        grid.addWidget(label(note, "hint", wrap=True), rows, 0, 1, 2 * COLUMNS)
        sheet.open()

    def _show_glossary(self) -> None:
        sheet, page = Dialog(self.window, tr("Glossary")), QTextBrowser()
        page.setHtml(definitions(glossary()))
        sheet.setLayout(column(page, margins=12))
        sheet.resize(self.window.size() * 0.7)
        sheet.open()

    def _show_about(self) -> None:
        text = tr(
            "lstmsim {version} shows how an LSTM remembers and why a plain RNN forgets. Every "
            "number is computed from the model and the input on screen.\n\n"
            "The Chinese translation is model-written.",
            version=__version__,
        )
        message_box(self.window, text, QMessageBox.Icon.Information).open()
