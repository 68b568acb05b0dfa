"""The code that loads an exported model."""

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from lstmsim.support.language import tr
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import button
from lstmsim_ui.widgets.dialogs import Dialog
from lstmsim_ui.widgets.labels import label
from lstmsim_ui.widgets.layout import column, row


class SourceDialog(Dialog):
    def __init__(self, parent: QWidget, source: str) -> None:
        super().__init__(parent, tr("Exported for PyTorch"))
        code = QPlainTextEdit(source, readOnly=True)
        code.setAccessibleName(tr("Python code"))
        family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        code.setStyleSheet(f'font-family: "{family}"')
        copy = button(
            tr("Copy the code"), lambda: QApplication.clipboard().setText(source), "primary"
        )
        hint = label(tr("This code loads the file in PyTorch. The file’s metadata holds it too."))
        self.setLayout(
            column(
                hint, code, row(None, button(tr("Close"), self.accept), copy), grow=code, margins=14
            )
        )
        self.resize(theme.px(780), theme.px(580))
