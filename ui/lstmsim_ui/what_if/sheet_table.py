"""The table that shows the sheet of weights, and takes its keys."""

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QHeaderView,
    QLineEdit,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from lstmsim.support.language import tr
from lstmsim.support.notation import rewrite_text
from lstmsim_ui.what_if.sheet_grid import Heading, Index, Role, SheetGrid, WeightEntry
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import draw_box, draw_text, pen, saved
from lstmsim_ui.widgets.equations import equation

Keys = QKeySequence.StandardKey

NAME_WIDTH, COLUMN_WIDTH = 110, 56
ROW_HEIGHT, HEADING_HEIGHT = 27, 29
TINT_PEAK = 2
"""The size of a weight that gets the strongest colour."""


class SheetTable(QTableView):
    """It changes nothing itself, and only tells what the user does to the current entry."""

    editing_began = Signal()
    typing = Signal(str)
    """At every key."""
    entered = Signal(str)
    abandoned = Signal()
    pasted = Signal(str)

    def __init__(self, grid: SheetGrid) -> None:
        super().__init__()
        self.grid = grid
        self.setAccessibleName(tr("Weights"))
        self._corner = _Corner(self)
        self.setModel(grid)
        self.setItemDelegate(_Entries(self))
        self.setVerticalHeader(_RowNames(self))
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setShowGrid(False)
        self.setHorizontalHeader(_Headings(self))
        self._corner.raise_()
        for header, size in (
            (self.horizontalHeader(), COLUMN_WIDTH),
            (self.verticalHeader(), ROW_HEIGHT),
        ):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setMinimumSectionSize(1)
            header.setDefaultSectionSize(theme.px(size))
        grid.modelReset.connect(self._size_headings)
        for bar in (self.verticalScrollBar(), self.horizontalScrollBar()):
            bar.valueChanged.connect(self._repaint_headings)

    @property
    def top_heading_row(self) -> int:
        """The headings of the rows at the top. They stay in view above the table."""
        return max(row for row in self.grid.heading_rows if row < max(self.rowAt(0), 1))

    def updateGeometries(self) -> None:
        super().updateGeometries()
        corner = self.viewport().geometry().topLeft() - QPoint(1, 1)
        self._corner.setGeometry(QRect(self.contentsRect().topLeft(), corner))

    def _repaint_headings(self) -> None:
        self.horizontalHeader().viewport().update()
        self._corner.update()

    def event(self, event: QEvent) -> bool:
        """What starts an entry must not run the window's one-key commands."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            text, is_weight = event.text(), isinstance(self._current, WeightEntry)
            starts = text in "0123456789+-−.," if is_weight else text.isprintable()
            copies = event.matches(Keys.Paste) or event.matches(Keys.Copy)
            if (text and starts) or copies or event.key() in (Qt.Key.Key_F2, Qt.Key.Key_Backspace):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current = self._current
        if event.matches(Keys.Paste):
            self.pasted.emit(QApplication.clipboard().text())
        elif event.matches(Keys.Copy) and isinstance(current, WeightEntry):
            rows = ("\t".join(map(repr, row)) for row in current.table.values.tolist())
            QApplication.clipboard().setText("\n".join(rows))
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.editing_began.emit()
            self.entered.emit("0" if isinstance(current, WeightEntry) else "")
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: QStyledItemDelegate.EndEditHint) -> None:
        hints = QStyledItemDelegate.EndEditHint
        super().closeEditor(editor, hint)
        if hint == hints.RevertModelCache:
            self.abandoned.emit()

    @property
    def _current(self) -> object:
        return self.grid.entry(self.currentIndex())

    def _size_headings(self) -> None:
        for row in range(self.grid.rowCount()):  # Qt keeps the heights of the last sheet
            self.setRowHeight(row, theme.px(ROW_HEIGHT))
        for row in self.grid.heading_rows:
            entries = (self.grid.entry(self.grid.index(row, c)) for c in (0, 1))
            named = any(isinstance(each, Heading) and each.column for each in entries)
            self.setRowHeight(row, theme.px(HEADING_HEIGHT + 15 * named))
        self.horizontalHeader().setFixedHeight(max(map(self.rowHeight, self.grid.heading_rows)))
        self.hideRow(0)
        self._repaint_headings()


class _Headings(QHeaderView):
    def __init__(self, table: SheetTable) -> None:
        super().__init__(Qt.Orientation.Horizontal, table)
        self._table = table

    def paintEvent(self, event: QPaintEvent) -> None:
        table, width = self._table, self.viewport().width()
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.viewport().rect(), theme.colour("card"))
            first = max(table.columnAt(0), 0)
            for column in range(first, first + width // self.defaultSectionSize() + 1):
                entry = table.grid.entry(table.grid.index(table.top_heading_row, column))
                if isinstance(entry, Heading):
                    left = self.sectionViewportPosition(column)
                    box = QRectF(left, 0, self.sectionSize(column), self.height())
                    _draw_heading(painter, box, entry, column == first)


class _Corner(QWidget):
    def __init__(self, table: SheetTable) -> None:
        super().__init__(table)
        self._table = table

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._table.verticalHeader().paintSection(
                painter, self.rect(), self._table.top_heading_row
            )


class _RowNames(QHeaderView):
    def __init__(self, table: SheetTable) -> None:
        super().__init__(Qt.Orientation.Vertical, table)
        self._grid = table.grid

    def sizeHint(self) -> QSize:
        return QSize(theme.px(NAME_WIDTH), 0)

    def paintSection(self, painter: QPainter, rect: QRect, row: int) -> None:
        text, colour = (
            self._grid.headerData(row, self.orientation(), role)
            for role in (Role.DisplayRole, Role.ForegroundRole)
        )
        painter.fillRect(rect, theme.colour("card"))
        room = rect.width() - theme.px(6)
        if row in self._grid.heading_rows:
            y = rect.top() + theme.px(HEADING_HEIGHT * 0.6)
            draw_text(painter, text, theme.px(6), y, colour, theme.SMALL, bold=True, most=room)
        else:
            y = rect.center().y()
            draw_text(painter, text, room, y, colour, theme.SMALL, align="right", most=room)


class _Entries(QStyledItemDelegate):
    def __init__(self, table: SheetTable) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, box = self._table.grid.entry(index), QRectF(option.rect)
        painter.fillRect(box, theme.colour("card"))  # over the style's own mark of a selection
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if isinstance(entry, Heading):
                _draw_heading(painter, box, entry, not option.rect.left())
            elif entry:
                fill, changed = theme.colour("well"), False
                if isinstance(entry, WeightEntry):
                    fill = theme.signed_tint(entry.value / TINT_PEAK)
                    changed = entry.value != entry.original
                chosen = bool(option.state & QStyle.StateFlag.State_Selected)
                edge = pen("accent", 2) if chosen else pen("border")
                # A gap at the left of each table tells it from its neighbour.
                box.adjust(theme.px(1 if entry.column else 6), 1, -1, -1)
                draw_box(painter, box, fill, edge, radius=2)
                text, centre = index.data() or "", box.center()
                draw_text(
                    painter,
                    text,
                    centre.x(),
                    centre.y(),
                    "text",
                    15,
                    changed,
                    "centre",
                    box.width(),
                )

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = _Editor(parent, self._table)
        editor.setText(index.data(Role.EditRole) or "")
        editor.textEdited.connect(self._table.typing)
        self._table.editing_began.emit()
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """The run follows each key, and its numbers must not come back over the typing."""

    def setModelData(self, editor: QWidget, model: object, index: Index) -> None:
        if isinstance(editor, QLineEdit) and editor.isModified():
            editor.setModified(False)
            self._table.entered.emit(editor.text())


class _Editor(QLineEdit):
    def __init__(self, parent: QWidget, table: SheetTable) -> None:
        super().__init__(parent, alignment=Qt.AlignmentFlag.AlignCenter)
        self._table = table
        self.setFont(theme.font(15))
        self.setStyleSheet("padding: 0; border-radius: 0")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Tab leaves an entry open, and a matrix that is pasted there is meant for the sheet."""
        if event.matches(Keys.Paste) and self.selectedText() == self.text():
            self._table.closeEditor(self, QStyledItemDelegate.EndEditHint.NoHint)
            self._table.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        """Until something is typed here, undo is the window's."""
        is_undo = isinstance(event, QKeyEvent) and event.matches(Keys.Undo)
        if is_undo and event.type() == QEvent.Type.ShortcutOverride and not self.isModified():
            self._table.closeEditor(self, QStyledItemDelegate.EndEditHint.NoHint)
            return False
        return super().event(event)


def _draw_heading(painter: QPainter, box: QRectF, heading: Heading, is_leftmost: bool) -> None:
    if heading.is_first or is_leftmost:
        y = box.top() + theme.px(HEADING_HEIGHT * 0.6)
        equation(heading.symbol, heading.role).draw(painter, box.left() + theme.px(8), y, 17)
    name = rewrite_text(heading.column, theme.look().notation)
    y = box.bottom() - theme.px(8)
    draw_text(painter, name, box.center().x(), y, "muted", 13, align="centre", most=box.width())
