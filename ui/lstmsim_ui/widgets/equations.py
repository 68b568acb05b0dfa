"""LaTeX, typeset without a TeX install, in the notation that the user chose."""

from dataclasses import dataclass
from functools import cache, lru_cache
from threading import Event, Lock
from types import ModuleType
from typing import cast
from xml.etree.ElementTree import Element, fromstring

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from lstmsim.support.notation import rewrite
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import ALIGNMENT, Align, Ink, ink, note_drawn

TYPESET_SIZE = 100
ROWS = ("mrow", "mtd", "mstyle", "mpadded", "mphantom", "menclose")
_font_file = Lock()  # ziamath reads every glyph through one file position
starting = Event()
"""Set until ziamath is loaded. The opening screen leaves out its equations until then."""


@dataclass(frozen=True)
class Equation:
    renderer: QSvgRenderer
    latex: str
    svg: bytes

    def box(self, size: float) -> QRectF:
        """Its extent at a font size, measured from the left end of its baseline."""
        box, factor = self.renderer.viewBoxF(), max(theme.px(size), 1) / TYPESET_SIZE
        return QRectF(0, box.top() * factor, box.width() * factor, box.height() * factor)

    def draw(
        self, painter: QPainter, x: float, y: float, size: float, align: Align = "left"
    ) -> QRectF:
        """Draw it in line with text that is centred on the height `y`, and return its box."""
        box = self.box(size)
        box.translate(x - box.width() * ALIGNMENT[align], y + theme.px(size) * 0.28)
        self.renderer.render(painter, box)
        note_drawn(painter, self.latex, box)
        return box


@cache
def typesetter() -> ModuleType:
    import ziamath

    ziamath.config.svg2 = False  # Qt reads SVG Tiny, which has no <symbol>
    starting.clear()
    return cast(ModuleType, ziamath)


def equation(latex: str, colour: Ink = "text") -> Equation:
    """Typesetting takes milliseconds, so keep live numbers out of `latex`."""
    return _cached(rewrite(latex, theme.look().notation), ink(colour).name())


def typesetting_work(latex: str) -> int:
    """How many parts ziamath lays out. It does each row twice, so nesting doubles the work."""

    def work(part: Element) -> int:
        return 1 + sum(map(work, part)) * (2 if part.tag.endswith(ROWS) else 1)

    return work(fromstring(typesetter().zmath.tex2mml(latex)))


def coloured(latex: str, role: str) -> str:
    return rf"{{\color{{{theme.colour(role).name()}}} {latex}}}"


def typeset(latex: str, colour: str) -> Equation:
    """A new one, which belongs to the thread that asks for it."""
    with _font_file:
        svg = typesetter().Latex(latex, size=TYPESET_SIZE, color=colour, inline=True).svg()
    return Equation(QSvgRenderer(svg.encode()), latex, svg.encode())


_cached = lru_cache(maxsize=512)(typeset)
