"""Pointing at a term gives its definition, wherever the term stands."""

import html
from collections.abc import Iterable

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QToolTip, QWidget

from lstmsim.cells.glossary import QUANTITY_NAMES
from lstmsim.support.language import tr
from lstmsim.support.terms import GlossaryTerm, terms_in
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import DrawnText, drawn_texts

UNTIL_THE_POINTER_LEAVES = 2**31 - 1
REACH = 22
"""A gate's name also answers for the number under it."""


def definitions(terms: Iterable[GlossaryTerm]) -> str:
    """As rich text."""
    worded = (map(html.escape, term.worded) for term in terms)
    return "".join(f"<p><b>{name}</b><br>{definition}</p>" for name, definition in worded)


def answer_pointer(window: QWidget, event: QEvent) -> bool:
    """For a window's `event`, which gets the request for a tip that no child has answered."""
    if event.type() != QEvent.Type.ToolTip or not isinstance(event, QHelpEvent):
        return False
    if not (widget := window.childAt(event.pos())):
        return False
    tip, box = tip_at(widget, widget.mapFrom(window, event.pos()))
    if tip:
        wide = f"<table width='{theme.px(400)}'><tr><td>{tip}</td></tr></table>"
        QToolTip.showText(event.globalPos(), wide, widget, box, UNTIL_THE_POINTER_LEAVES)
    return bool(tip)


def tip_at(widget: QWidget, point: QPoint) -> tuple[str, QRect]:
    """And the part of the widget for which it holds."""
    if isinstance(widget, QLabel | QAbstractButton | QComboBox):
        text = widget.currentText() if isinstance(widget, QComboBox) else widget.text()
        return definitions(terms_in(widget.accessibleDescription() or text)), widget.rect()
    for reach in (0, theme.px(REACH)):
        for drawn in _texts_of(widget):
            box = drawn.box.adjusted(0, 0, 0, reach)
            if box.contains(point) and (tip := _explained(drawn)):
                return tip, QRectF(box).toAlignedRect()
    return "", QRect()


def _texts_of(widget: QWidget) -> list[DrawnText]:
    """A picture is painted once more, so that ordinary painting need not keep a list."""
    token = drawn_texts.set(found := list[DrawnText]())
    try:
        widget.grab()
    finally:
        drawn_texts.reset(token)
    return found


def _explained(drawn: DrawnText) -> str:
    """A short label such as "forget" is known by its colour. A text that was cut comes whole."""
    name = tr(QUANTITY_NAMES.get(drawn.role, ""))
    is_label = name and name.split()[0] in drawn.text
    whole = f"<p>{html.escape(drawn.text)}</p>" * drawn.is_cut
    return whole + definitions(terms_in(f"{name} {drawn.text}" if is_label else drawn.text))
