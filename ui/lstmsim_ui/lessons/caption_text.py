"""A paragraph with equations in its lines and its live numbers in bold."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress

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
from lstmsim.lessons.markup import LIST_ITEM, Maths
from lstmsim.lessons.values import Value
from lstmsim.support.language import tr
from lstmsim_ui.core.keys import with_native_keys
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import EXPONENT, EXPONENT_GROWTH, Canvas, Ink, text_width
from lstmsim_ui.widgets.equations import Equation, equation, typesetting_work

SIZE, MATHS_SIZE, PITCH = 18, 20, 27
FEWEST_LINES = 2
"""So that the cards below seldom move between scenes."""
MOST_TYPESETTING = 1500
"""Under half a second, or six nested fractions. Equations past that stay as they are typed."""
# A transparent letter, as wide as the equation, holds its place while Qt breaks the lines.
PLACEHOLDER = "i"
NEW_LINE = "\N{LINE SEPARATOR}"


class CaptionText(Canvas):
    def __init__(
        self, name: str = "caption", magnified: float = 1, fewest_lines: int = FEWEST_LINES
    ) -> None:
        super().__init__(tr("Caption"))
        self._magnified, self._fewest_lines = magnified, fewest_lines
        self.setObjectName(name)
        self.caption, self._title = FilledCaption(()), ""
        self._layout = QTextLayout()
        self._equations: dict[int, Equation] = {}
        """By position in the layout's text."""
        self.setFixedHeight(theme.px(PITCH) * fewest_lines)

    def show_caption(self, caption: FilledCaption, title: str = "") -> None:
        """A `title` runs in at the start of the first line."""
        if (caption, title) == (self.caption, self._title):
            return
        self.caption, self._title, self._equations = caption, title, {}
        self.setAccessibleDescription(str(caption))
        texts, formats, position = [], [], 0
        for text, style, typeset in _spans(caption, title):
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

    def magnify(self, by: float) -> None:
        self._magnified = by
        self._break_lines()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._break_lines()

    def paint(self, painter: QPainter) -> None:
        painter.setPen(theme.colour("text"))
        painter.scale(self._magnified, self._magnified)
        self._layout.draw(painter, QPointF())
        for position, typeset in self._equations.items():
            line = self._layout.lineForTextPosition(position)
            x = line.cursorToX(position)[0]  # type: ignore[index]
            box = typeset.box(MATHS_SIZE).translated(x, line.y() + line.ascent())
            typeset.renderer.render(painter, box)

    def _break_lines(self) -> None:
        pitch, top, hanging = theme.px(PITCH), 0.0, 0.0
        text = self._layout.text().encode("utf-16-le")
        self._layout.beginLayout()
        while (line := self._layout.createLine()).isValid():
            start, indent = 2 * line.textStart(), hanging
            if not start or text[start - 2 : start] == NEW_LINE.encode("utf-16-le"):
                item = LIST_ITEM.match(text[start:].decode("utf-16-le"))
                indent, hanging = 0, text_width(item[0], SIZE) if item else 0
            line.setLineWidth(max(self.width() / self._magnified, theme.px(200)) - indent)
            inside = range(line.textStart(), line.textStart() + line.textLength())
            boxes = [each.box(MATHS_SIZE) for at, each in self._equations.items() if at in inside]
            above = max([pitch * 0.72, line.ascent(), *(-box.top() for box in boxes)])
            below = max([pitch * 0.28, *(box.bottom() for box in boxes)])
            line.setPosition(QPointF(indent, round(top + above) - line.ascent()))
            top += above + below
        self._layout.endLayout()
        if self.caption.pieces:  # the cards must not jump while a caption is being filled
            height = max(top - 0.01, pitch * self._fewest_lines)
            self.setFixedHeight(math.ceil(height * self._magnified))
        self.update()


Span = tuple[str, QTextCharFormat, Equation | None]


def _spans(caption: FilledCaption, title: str) -> Iterator[Span]:
    if title:
        yield title, theme.text_format("text", SIZE + 2, True), None
        yield (
            NEW_LINE if LIST_ITEM.match(str(caption)) else "  |  " * bool(str(caption)),
            theme.text_format("faint", SIZE + 2, True),
            None,
        )
    for index, (piece, typeset) in enumerate(typeset_pieces(caption)):
        if isinstance(piece, Value):
            for odd, part in enumerate(EXPONENT.split(piece.shown)):
                yield (
                    part,
                    theme.text_format("accent", SIZE * (EXPONENT_GROWTH if odd % 2 else 1), True),
                    None,
                )
        elif isinstance(piece, str):
            text = re.sub(
                r"(?<=\n)[-*] " if index else r"(?m)^[-*] ", "• ", with_native_keys(piece)
            )
            text = text.replace(" = ", "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}")
            yield text.replace("\n", NEW_LINE), QTextCharFormat(), None
        else:
            yield _placed(typeset) if typeset else (piece.latex, QTextCharFormat(), None)


def typeset_pieces(
    caption: FilledCaption, colour: Ink = "text"
) -> Iterator[tuple[FilledPiece, Equation | None]]:
    """Each piece, with its equation if it is one that can be typeset in time."""
    allowed = MOST_TYPESETTING
    for piece in caption.pieces:
        typeset = None
        with suppress(Exception):  # the typesetter's errors have no common base
            if isinstance(piece, Maths) and (work := typesetting_work(piece.latex)) <= allowed:
                typeset, allowed = equation(piece.latex, colour), allowed - work
        yield piece, typeset


def _placed(typeset: Equation) -> Span:
    style = QTextCharFormat()
    font = QFont(theme.font(SIZE))
    room = typeset.box(MATHS_SIZE).width() - QFontMetricsF(font).horizontalAdvance(PLACEHOLDER)
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, room)
    style.setFont(font)
    style.setForeground(Qt.GlobalColor.transparent)
    return PLACEHOLDER, style, typeset
