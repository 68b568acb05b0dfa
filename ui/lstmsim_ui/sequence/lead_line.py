"""The view's leading sentence, as large as one or two lines allow."""

import re

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QTextCursor, QTextDocument

from lstmsim.leads.lead import Lead
from lstmsim.support.language import tr
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import Canvas, note_drawn

HEIGHT, SIZES, TWO_LINES_FROM = 50, (23, 21, 19, 18, 17, 16, 15, 14, 13), 18


class LeadLine(Canvas):
    def __init__(self) -> None:
        super().__init__(tr("What this view shows"))
        self.setObjectName("lead")
        self.setFixedHeight(theme.px(HEIGHT))
        self.lead = Lead()

    def show_lead(self, lead: Lead) -> None:
        if lead != self.lead:
            self.lead = lead
            self.setAccessibleDescription(lead.text)
            self.update()

    def laid_out(self) -> QTextDocument:
        for size in SIZES:
            page = _page(self.lead, size, self.width() - theme.px(8))
            most = self.height() if size <= TWO_LINES_FROM else theme.px(size * 2)
            if page.size().height() <= most:
                break
        return page

    def paint(self, painter: QPainter) -> None:
        page = self.laid_out()
        painter.translate(theme.px(4), max(self.height() - page.size().height(), 0) / 2)
        page.drawContents(painter)
        note_drawn(painter, self.lead.text, QRectF(0, 0, page.idealWidth(), page.size().height()))


def _page(lead: Lead, size: float, width: float) -> QTextDocument:
    roles = dict(lead.stressed)
    roles |= {part: "text" for part, role in lead.stressed if roles[part] != role}  # two claim it
    stressed = "|".join(map(re.escape, sorted(roles, key=len, reverse=True))) or "(?!)"
    page = QTextDocument(documentMargin=0, textWidth=width)
    cursor = QTextCursor(page)
    for part in re.split(f"({stressed})", lead.text):
        cursor.insertText(part, theme.text_format(roles.get(part, "text"), size, part in roles))
    return page
