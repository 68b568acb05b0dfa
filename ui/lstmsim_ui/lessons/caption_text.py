"""A paragraph with equations in its lines and its live numbers in bold."""

import math

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
    QPainter,
    QResizeEvent,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)

from lstmsim.lessons.captions import FilledCaption, FilledPiece
from lstmsim.lessons.values import Value
from lstmsim.support.language import tr
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import Canvas
from lstmsim_ui.widgets.equations import Equation, equation

SIZE, MATHS_SIZE, PITCH = 18, 20, 27
FEWEST_LINES = 2
"""So that the cards below seldom move between scenes."""
# A transparent letter, as wide as the equation, holds its place while Qt breaks the lines.
PLACEHOLDER = "i"


class CaptionText(Canvas):
    def __init__(self) -> None:
        super().__init__(tr("Caption"))
        self.setObjectName("caption")
        self.caption = FilledCaption(())
        self._layout = QTextLayout()
        self._equations: dict[int, Equation] = {}
        """By position in the layout's text."""
        self.setFixedHeight(theme.px(PITCH) * FEWEST_LINES)

    def show_caption(self, caption: FilledCaption) -> None:
        if caption == self.caption:
            return
        self.caption, self._equations = caption, {}
        self.setAccessibleDescription(str(caption))
        texts, formats, position = [], [], 0
        for text, style, typeset in map(_formatted, caption.pieces):
            span = QTextLayout.FormatRange()
            span.start, span.length = position, len(text.encode("utf-16-le")) // 2
            span.format = style
            if typeset:
                self._equations[position] = typeset
            texts.append(text)
            formats.append(span)
            position += span.length
        self._layout = QTextLayout("".join(texts), theme.font(SIZE))
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self._layout.setTextOption(option)
        self._layout.setFormats(formats)
        self._break_lines()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._break_lines()

    def paint(self, painter: QPainter) -> None:
        painter.setPen(theme.colour("text" if self.caption.holds else "error"))
        self._layout.draw(painter, QPointF())
        for position, typeset in self._equations.items():
            line = self._layout.lineForTextPosition(position)
            x = line.cursorToX(position)[0]  # type: ignore[index]
            box = typeset.box(MATHS_SIZE).translated(x, line.y() + line.ascent())
            typeset.renderer.render(painter, box)

    def _break_lines(self) -> None:
        pitch, top = theme.px(PITCH), 0.0
        self._layout.beginLayout()
        while (line := self._layout.createLine()).isValid():
            line.setLineWidth(max(self.width(), theme.px(200)))
            inside = range(line.textStart(), line.textStart() + line.textLength())
            boxes = [each.box(MATHS_SIZE) for at, each in self._equations.items() if at in inside]
            above = max([pitch * 0.72, *(-box.top() for box in boxes)])
            below = max([pitch * 0.28, *(box.bottom() for box in boxes)])
            line.setPosition(QPointF(0, round(top + above) - line.ascent()))
            top += above + below
        self._layout.endLayout()
        if self.caption.pieces:  # the cards must not jump while a caption is being filled
            self.setFixedHeight(max(math.ceil(top - 0.01), pitch * FEWEST_LINES))
        self.update()


def _formatted(piece: FilledPiece) -> tuple[str, QTextCharFormat, Equation | None]:
    style = QTextCharFormat()
    if isinstance(piece, Value):
        style.setFont(theme.font(SIZE, bold=True))
        style.setForeground(theme.colour("accent"))
        return piece.shown, style, None
    if isinstance(piece, str):
        return piece, style, None
    try:
        typeset = equation(piece.latex)
    except Exception:  # it parsed, but the typesetter does not know how to draw it
        return piece.latex, style, None
    font = QFont(theme.font(SIZE))
    room = typeset.box(MATHS_SIZE).width() - QFontMetricsF(font).horizontalAdvance(PLACEHOLDER)
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, room)
    style.setFont(font)
    style.setForeground(Qt.GlobalColor.transparent)
    return PLACEHOLDER, style, typeset
