"""Any widget as a PNG, or as true vectors in SVG or PDF."""

import re
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QPoint, QSizeF
from PySide6.QtGui import (
    QImage,
    QImageWriter,
    QPageSize,
    QPaintDevice,
    QPainter,
    QPdfWriter,
    QPicture,
)
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from lstmsim.formats.files import write_whole
from lstmsim_ui.files.slide import on_a_slide
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import exporting, saved

DOTS_PER_INCH = 96
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def picture(widget: QWidget, magnify: float) -> QImage:
    image = QImage(widget.size() * magnify, QImage.Format.Format_RGB888)
    image.setDevicePixelRatio(magnify)
    image.fill(theme.colour("page"))
    _paint(widget, image)
    return image


def save_picture(widget: QWidget, path: Path, magnify: float) -> None:
    """The file's ending chooses the format. `magnify` is a PNG's pixels for each on screen."""
    if path.suffix.lower() == ".svg":
        write_whole(path, as_svg(widget))
    elif path.suffix.lower() == ".pdf":
        save_pages([widget], path)
    else:
        QImageWriter(buffer := _buffer(), b"png").write(picture(widget, magnify))
        write_whole(path, bytes(buffer.data().data()))


def save_pages(widgets: Iterable[QWidget], path: Path) -> None:
    """A PDF with a page for each widget, as it looks when its turn comes."""
    pdf, painter = QPdfWriter(buffer := _buffer()), QPainter()
    pdf.setResolution(DOTS_PER_INCH)
    for widget in widgets:
        inches, exact = QSizeF(widget.size()) / DOTS_PER_INCH, QPageSize.SizeMatchPolicy.ExactMatch
        pdf.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", exact))
        pdf.setPageMargins(QMarginsF())
        _ = pdf.newPage() if painter.isActive() else painter.begin(pdf)
        with saved(painter):
            _render(widget, painter)
    painter.end()
    write_whole(path, bytes(buffer.data().data()))


def _buffer() -> QBuffer:
    (buffer := QBuffer()).open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


def as_svg(widget: QWidget) -> bytes:
    buffer = _buffer()
    svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # Tiny cannot clip
    svg.setOutputDevice(buffer)
    svg.setResolution(DOTS_PER_INCH)
    svg.setSize(widget.size())
    svg.setViewBox(widget.rect())
    svg.setTitle("lstmsim")
    # Painted straight into the generator, child widgets get clips in the wrong place.
    recording = QPicture()
    _paint(widget, recording)
    with QPainter(svg) as painter:
        recording.play(painter)
    # Where the viewer lacks the font, a narrower one keeps labels from colliding.
    family = f'font-family="{theme.font().family()}'
    text = bytes(buffer.data().data()).decode(errors="replace")
    text = text.replace(family, f"{family}, Arial, Helvetica, sans-serif")
    return NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", text).encode()


def _paint(widget: QWidget, device: QPaintDevice) -> None:
    with QPainter(device) as painter:
        _render(widget, painter)


def _render(widget: QWidget, painter: QPainter) -> None:
    size = widget.size()
    with on_a_slide(widget):
        painter.scale(size.width() / widget.width(), size.height() / widget.height())
        token = exporting.set(True)
        try:
            widget.render(painter, QPoint())
        finally:
            exporting.reset(token)
