"""Uses the window as a person does: through keys and clicks."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QApplication,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QWidget,
)

from lstmsim_ui.core import worker
from lstmsim_ui.core.preferences import Preferences
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.models.questions import QuestionsDialog
from lstmsim_ui.shell.features import FEATURES
from lstmsim_ui.shell.window import Window


class Driver:
    def __init__(self, qtbot):
        self.qtbot, self.workspace = qtbot, Workspace()
        self.window = Window(self.workspace, Preferences("light", "en"), FEATURES, (1280, 720))
        self.window.show()
        self.window.activateWindow()
        QTest.qWaitForWindowActive(self.window)
        self.settle()

    @property
    def state(self):
        return self.workspace.state

    @property
    def focus(self):
        return self.workspace.focus()

    def settle(self):
        """Wait for background work, then for the repaint."""
        worker.settle()

    def set(self, **fields):
        self.workspace.update(**fields)
        self.settle()

    def press(self, *keys):
        for key in keys:
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(key))
            self.settle()

    def type(self, text):
        """Paste `text` over the sequence, and press Enter."""
        self.press("Ctrl+L")
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V" if text else "Del", "Return")

    def open(self, path):
        self.window.open_file(path)
        self.settle()

    def set_box(self, name, value):
        self.find(name).setValue(value)
        self.settle()

    def find(self, name, kind=QWidget):
        """The first visible widget with this objectName."""
        return next(w for w in self.window.findChildren(kind, name) if w.isVisible())

    def button(self, text):
        """The first visible button with this text or accessible name."""
        buttons = self.window.findChildren(QAbstractButton)
        return next(b for b in buttons if b.isVisible() and text in (b.text(), b.accessibleName()))

    def click(self, target, at=None):
        widget = self.button(target) if isinstance(target, str) else target
        widget = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
        point = QPointF(at or widget.rect().center()).toPoint()
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=point)
        self.settle()

    def choose(self, menu, text):
        """Open a menu, and click the first entry that starts with `text`, or a submenu's."""
        menu.popup(self.window.geometry().center())
        entries = menu.actions()  # kept, or PySide6 6.9 takes their submenus for deleted
        for entry in entries:
            if any(action.text().startswith(text) for action in menu.actions()):
                break
            if submenu := entry.menu():
                submenu.aboutToShow.emit()
                if any(action.text().startswith(text) for action in submenu.actions()):
                    menu.setActiveAction(entry)  # which opens it
                    menu = submenu
        action = next(action for action in menu.actions() if action.text().startswith(text))
        self.click(menu, menu.actionGeometry(action).center())
        self.window.activateWindow()
        self.settle()

    def dialog(self, kind=QDialog):
        return next((box for box in self.window.findChildren(kind) if box.isVisible()), None)

    def take_assumptions(self):
        """Accept the answers that the window proposes, if it is asking about a model's file."""
        if self.dialog(QuestionsDialog):
            self.click("Use these answers")
            self.window.activateWindow()
            self.settle()

    def name_file(self, path):
        """Type a path into the file dialog, and press Enter."""
        box = self.dialog(QFileDialog).findChild(QLineEdit, "fileNameEdit")
        box.window().findChild(QAbstractItemView, "listView").clearSelection()  # or that would win
        box.setText(str(path))
        QTest.keyClick(box, Qt.Key.Key_Return)
        self.window.activateWindow()
        self.settle()

    def answer(self, text):
        """Click a button of the message box."""
        buttons = self.dialog(QMessageBox).buttons()
        self.click(next(button for button in buttons if button.text().replace("&", "") == text))
        self.window.activateWindow()
        self.settle()
