"""Any widget as a PNG, or as true vectors in SVG or PDF."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QPoint, QSizeF
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from lstmsim.formats.files import write_whole
from lstmsim_ui import theme
from lstmsim_ui.drawing import exporting
from lstmsim_ui.panels.base import Panel

DOTS_PER_INCH = 96


def picture(widget: QWidget, magnify: float) -> QImage:
    image = QImage(widget.size() * magnify, QImage.Format.Format_RGB888)
    image.setDevicePixelRatio(magnify)
    image.fill(theme.colour("page"))
    _paint(widget, image)
    return image


def save_picture(widget: QWidget, path: Path, magnify: float) -> None:
    """The file's ending chooses the format. `magnify` is a PNG's pixels for each on screen."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    match path.suffix.lower():
        case ".svg":
            svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # Tiny cannot clip
            svg.setOutputDevice(buffer)
            svg.setResolution(DOTS_PER_INCH)
            svg.setSize(widget.size())
            svg.setViewBox(widget.rect())
            svg.setTitle(widget.accessibleName() or "lstmsim")
            _paint(widget, svg)
        case ".pdf":
            pdf = QPdfWriter(buffer)
            pdf.setResolution(DOTS_PER_INCH)
            pdf.setPageSize(
                QPageSize(
                    QSizeF(widget.size()) / DOTS_PER_INCH,
                    QPageSize.Unit.Inch,
                    "",
                    QPageSize.SizeMatchPolicy.ExactMatch,
                )
            )
            pdf.setPageMargins(QMarginsF())
            _paint(widget, pdf)
        case _:
            QImageWriter(buffer, b"png").write(picture(widget, magnify))
    write_whole(path, bytes(buffer.data().data()))


def _paint(widget: QWidget, device: QPaintDevice) -> None:
    with _as_figure(widget), QPainter(device) as painter:
        widget.render(painter, QPoint())


@contextmanager
def _as_figure(widget: QWidget) -> Iterator[None]:
    """Without cached bitmaps, and without the cards' menu buttons."""
    panels = [panel for panel in (widget, *widget.findChildren(Panel)) if isinstance(panel, Panel)]
    token = exporting.set(True)
    for panel in panels:
        panel.menu_button.hide()
    try:
        yield
    finally:
        exporting.reset(token)
        for panel in panels:
            panel.menu_button.show()
