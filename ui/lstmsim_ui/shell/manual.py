"""The manual, read from its Markdown files, so that it needs no network and no browser."""

import re
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, Qt, QTimer, QUrl
from PySide6.QtGui import (
    QDesktopServices,
    QImage,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QTextBrowser, QWidget

from lstmsim.support.language import tr
from lstmsim_assets import FOLDER
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import button
from lstmsim_ui.widgets.dialogs import Dialog
from lstmsim_ui.widgets.layout import column, row

MANUAL = FOLDER / "manual" if (FOLDER / "manual").is_dir() else FOLDER.parents[1] / "docs"
"""In the wheel, or else in a checkout."""


class Manual(Dialog):
    def __init__(self, parent: QWidget, first_page: str) -> None:
        super().__init__(parent, tr("Manual"))
        self.setWindowFlags(Qt.WindowType.Window)  # a dialog would always cover the main window
        self.page = _Page(openLinks=False)
        self._refit_timer = QTimer(self, singleShot=True, interval=100)
        self._refit_timer.timeout.connect(self._refit)
        self.page.setFont(theme.font(17))
        self.page.document().setDocumentMargin(theme.px(22))
        self.page.anchorClicked.connect(self._follow_link)
        self.page.sourceChanged.connect(self._lay_out)
        back = button(tr("Previous page"), self.page.backward)
        contents = button(tr("Contents"), lambda: self._open("README.md"))
        self.setLayout(column(row(back, contents, None), self.page, margins=12))
        self.resize(theme.px(1000), parent.height() * 9 // 10)
        self._open(first_page)
        self.page.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.oldSize().width() not in (-1, self.width()):
            self._refit_timer.start()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            self._refit_timer.start()

    def _refit(self) -> None:
        """Load the page for the new width or theme, and keep the reader's place."""
        bar = self.page.verticalScrollBar()
        share = bar.value() / max(bar.maximum(), 1)
        self.page.reload()
        bar.setValue(round(share * bar.maximum()))

    def _open(self, name: str) -> None:
        self.page.setSource(QUrl.fromLocalFile(MANUAL / name))

    def _follow_link(self, link: QUrl) -> None:
        if link.scheme() == "https":
            QDesktopServices.openUrl(link)
        elif Path((target := self.page.source().resolved(link)).toLocalFile()).is_file():
            self.page.setSource(target)

    def _lay_out(self, source: QUrl) -> None:
        """Qt's Markdown leaves little room between paragraphs, and makes no anchors of headings."""
        document = self.page.document()
        for block in map(document.findBlockByNumber, range(document.blockCount())):
            cursor, style = QTextCursor(block), block.blockFormat()
            cursor.movePosition(cursor.MoveOperation.EndOfBlock, cursor.MoveMode.KeepAnchor)
            style.setNonBreakableLines(False)
            if style.headingLevel():
                heading, title = QTextCharFormat(), re.sub(r"[^\w -]", "", block.text().lower())
                heading.setAnchor(True)
                heading.setAnchorNames([title.replace(" ", "-")])
                cursor.mergeCharFormat(heading)
                style.setTopMargin(theme.px(26))
                style.setBottomMargin(theme.px(10))
            elif not cursor.currentTable() and not style.hasProperty(style.Property.BlockCodeFence):
                style.setTopMargin(theme.px(6 if block.textList() else 12))
            cursor.setBlockFormat(style)
        self.page.scrollToAnchor(source.fragment())


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        """Qt would show a picture at its full size, or shrink it without smoothing."""
        found = super().loadResource(kind, name)
        if kind != QTextDocument.ResourceType.ImageResource.value or not found:
            return found
        picture, ratio = QImage.fromData(found), self.devicePixelRatioF()
        width = min(round((self.window().width() - theme.px(100)) * ratio), picture.width())
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(ratio)
        return picture
