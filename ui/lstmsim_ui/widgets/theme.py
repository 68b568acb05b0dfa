"""Colours, sizes and fonts. Views are built anew when the look changes, so they just read it."""

from dataclasses import dataclass
from functools import cache
from string import Template

import fontpkg_inter
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette, QTextCharFormat

from lstmsim.cells import CELLS
from lstmsim.support.notation import Notation
from lstmsim_assets import FOLDER

# Each role in the light and the dark theme. The hues are Okabe and Ito's, darkened or lightened
# until they reach WCAG AA as text.
COLOURS = {
    "page": ("#f2f4f8", "#12161d"),
    "card": ("#ffffff", "#1c222c"),
    "well": ("#f7f9fb", "#232a36"),
    "border": ("#dde2ea", "#364052"),
    "faint": ("#b9c1ce", "#556178"),
    "text": ("#1a202c", "#eef1f6"),
    "muted": ("#586377", "#a6b0c2"),
    "accent": ("#006cab", "#5cb8ee"),
    "on_accent": ("#ffffff", "#0c1117"),
    "error": ("#b3261e", "#ff9c92"),
    "negative": ("#e08214", "#e8922e"),
    "positive": ("#2166ac", "#4d9fe8"),
    "forget_gate": ("#bd4b00", "#ff9552"),
    "input_gate": ("#00795a", "#3fd0a4"),
    "output_gate": ("#ad3f80", "#f095c8"),
    "reset_gate": ("#ad3f80", "#f095c8"),
    "update_gate": ("#bd4b00", "#ff9552"),
    "candidate": ("#7d6900", "#dcc94a"),
    "cell_state": ("#006cab", "#5cb8ee"),
    "hidden_state": ("#36415a", "#c9d3e6"),
    "recurrent": ("#7b3294", "#cf9bea"),
    "input": ("#00795a", "#3fd0a4"),
    "output_layer": ("#bd4b00", "#ff9552"),
    "gradient": ("#b3261e", "#ff9c92"),
} | {cell.name: cell.colour for cell in CELLS.values()}

SMALL, BODY, TITLE = 14, 16, 18


@dataclass(frozen=True)
class Look:
    dark: bool = False
    scale: float = 1.0
    """Of every size. At 1 the design fills a window of 1440 × 810."""
    presenting: bool = False
    notation: Notation = "olah"
    large: bool = False
    """Whether the window has room for every card of a view."""


_look = Look()


def look() -> Look:
    return _look


def set_look(new: Look) -> None:
    global _look
    _look = new


def px(size: float) -> int:
    return round(size * _look.scale)


def stroke(width: float) -> float:
    """A line's width. Projectors wash out thin ones."""
    return width * _look.scale * (1.4 if _look.presenting else 1)


def colour(role: str, alpha: float = 1) -> QColor:
    found = QColor(COLOURS[role][_look.dark])
    found.setAlphaF(alpha)
    return found


def tint(role: str, strength: float) -> QColor:
    """The card's colour, moved towards a role's."""
    card, full = colour("card"), colour(role)
    channels = (QColor.red, QColor.green, QColor.blue)
    return QColor(*(round(of(card) + (of(full) - of(card)) * strength) for of in channels))


def signed_tint(value: float, most: float = 0.5) -> QColor:
    """For a value from −1 to 1, pale enough to write on."""
    return tint("positive" if value > 0 else "negative", min(abs(value), 1) * most)


def font(size: float = BODY, bold: bool = False) -> QFont:
    return _font(max(px(size), 1), bold)


def text_format(role: str, size: float = BODY, bold: bool = False) -> QTextCharFormat:
    made = QTextCharFormat()
    made.setForeground(colour(role))
    made.setFont(font(size, bold))
    return made


@cache
def _font(pixels: int, bold: bool) -> QFont:
    found = QFont(_family())
    found.setPixelSize(pixels)
    if bold:
        found.setWeight(QFont.Weight.DemiBold)
        found.setVariableAxis(QFont.Tag("wght"), 620)  # Qt finds only one weight in the file
    return found


@cache
def _family() -> str:
    QFontDatabase.addApplicationFont(str(fontpkg_inter.ROOT / "files" / "Inter[opsz,wght].ttf"))
    # Left to itself, a system that is not set to Chinese gives characters their Japanese shapes.
    chinese = ["Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC", "Source Han Sans SC"]
    QFont.insertSubstitutions(fontpkg_inter.FAMILY, chinese)
    return str(fontpkg_inter.FAMILY)


def style_sheet() -> str:
    values = {role: colour(role).name() for role in COLOURS}
    values |= {f"px{size}": f"{px(size)}px" for size in range(1, 41)}
    values["selected"] = tint("accent", 0.14).name()
    values["family"] = _family()
    return Template((FOLDER / "style.qss").read_text("utf-8")).substitute(values)


def palette() -> QPalette:
    """For what the style sheet leaves to Qt, such as check marks and spin box arrows."""
    found = QPalette(colour("card"), colour("card"))
    role = QPalette.ColorRole
    for name, roles in {
        "text": (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        "card": (role.Base, role.ToolTipBase),
        "well": (role.AlternateBase,),
        "muted": (role.PlaceholderText,),
        "accent": (role.Highlight, role.Accent, role.Link),
        "on_accent": (role.HighlightedText,),
    }.items():
        for each in roles:
            found.setColor(each, colour(name))
    return found
