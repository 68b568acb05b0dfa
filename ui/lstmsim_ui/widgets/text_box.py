"""A one-line box for a sequence of any length."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

from lstmsim.support import limits
from lstmsim.support.language import quoted, tr

LONGEST_EDITABLE = 2 * limits.MAX_TOKENS
"""Qt lays out the whole line at each key, so typing would lag in a longer text."""
NARROWEST_CHARACTER = 2


class TextBox(QLineEdit):
    """A text that is too long to edit is only summarized, in the placeholder."""

    edited = Signal(str)
    """Only by the user."""

    def __init__(self) -> None:
        super().__init__(maxLength=limits.MAX_CHARACTERS + 1)
        self._whole = ""
        self.textChanged.connect(self._changed)

    def show_text(self, text: str) -> None:
        self._whole = text
        if len(text) > LONGEST_EDITABLE:
            summary = tr(
                "{start}: {count:,} characters, too many to edit. Typing replaces them.",
                start=quoted(" ".join(text[:100].split()), 30),
                count=len(text),
            )
            self.setPlaceholderText(summary)
        else:
            self.setPlaceholderText(tr("Type a sequence"))
        if self._editable() != self.text():
            # A repaint lays out the whole line, for nothing where text is added out of sight.
            self.setAttribute(Qt.WidgetAttribute.WA_UpdatesDisabled, self._grows_unseen())
            self.setText(self._editable())
            if not self.hasFocus():  # someone who is typing goes on at the end
                self.setCursorPosition(0)
            self.setAttribute(Qt.WidgetAttribute.WA_UpdatesDisabled, False)

    def _grows_unseen(self) -> bool:
        shown = self.text()
        is_full = len(shown) * NARROWEST_CHARACTER > self.width() and self.cursorPosition() == 0
        return is_full and not self.hasFocus() and self._editable().startswith(shown)

    def _editable(self) -> str:
        return self._whole if len(self._whole) <= LONGEST_EDITABLE else ""

    def _changed(self, text: str) -> None:
        if text != self._editable():
            self.show_text(text)
            self.edited.emit(text)

    def event(self, event: QEvent) -> bool:
        """With no typing to undo, Ctrl+Z is left to the window."""
        undo = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Undo)
        if undo and not self.isUndoAvailable():
            return False
        return super().event(event)
