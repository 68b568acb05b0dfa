"""The top of one of the Network picture's columns: the outputs, the target and the loss."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from lstmsim.model.losses import Target
from lstmsim.session.card_data import row_title, token_title
from lstmsim.support.language import percent, quoted, tr
from lstmsim.what_if.weights import OUTPUT
from lstmsim.worked.backward import loss_digits
from lstmsim.worked.lines import written
from lstmsim.worked.products import Place
from lstmsim.worked.unrolled import Answer, Unrolled
from lstmsim_ui.diagrams.network_layout import (
    OUTPUT_ROW,
    NetworkLayout,
)
from lstmsim_ui.diagrams.number_grids import (
    draw_fitted,
    entry_box,
    entry_text,
)
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import draw_box, draw_text, pen, text_width


class Answers:
    def __init__(
        self,
        painter: QPainter,
        picture: Unrolled,
        lit: Place,
        layout: NetworkLayout,
        add_spot: Callable[..., None],
    ) -> None:
        self.painter, self.picture, self.lit, self.layout = painter, picture, lit, layout
        self.trace, self.unit, self.size = picture.trace, layout.unit, layout.font_size
        self.add_spot = add_spot

    def draw_outputs(self, step: int, answer: Answer, box: QRectF) -> None:
        painter, picture, model = self.painter, self.picture, self.trace.model
        if not picture.has_answered(step):
            draw_box(painter, box, "well", pen("border"), 4)
            draw_fitted(painter, "?", box, self.size * 1.3, "muted")
            return
        values = answer.logits if picture.settings.logits else answer.outputs
        if picture.backward:
            values = picture.backward.d_logits[self.trace.answer_step(step), :, 0]
        as_shares = bool(model.labels) and values is answer.outputs
        rows = answer.rows(round(box.height() / self.unit / OUTPUT_ROW), bool(model.labels))
        if as_shares:
            draw_box(painter, box.adjusted(0, 0, 0, 3), "card", pen("border"), 4)
        name_of = token_title if self.layout.has_short_names else row_title
        named = len(values) > 1 or model.about.classes
        for index, row in enumerate(rows):
            line = entry_box(box, (len(rows), 1), index, 0).adjusted(0, 1, 0, -1)
            value, is_target = float(values[row]), row == answer.target_row
            if as_shares:
                self._draw_share(line, value, is_target)
            else:
                level = 1 if picture.backward else max(float(np.abs(values).max()), 1)
                edge = pen("gradient") if picture.backward else pen("border")
                draw_box(painter, line, theme.signed_tint(value / level), edge, 3)
            name = name_of(model.output_names[row]) if named else "δ" if picture.backward else "ŷ"
            text = percent(value) if as_shares else entry_text(value, bool(picture.backward))
            self._draw_ends(line, name, text, is_target)
            place = Place(OUTPUT, self.lit.layer, step, row)
            if place == self.lit:
                draw_box(painter, line, None, pen("text", 2.2), 3)
            self.add_spot(line, place, np.array([[value]]), key=(OUTPUT, row, step))

    def _draw_share(self, line: QRectF, share: float, is_target: bool) -> None:
        """A bar between a letter and its percentage, or under a word and its percentage."""
        unit = self.unit
        if self.layout.has_short_names:
            track = line.adjusted(unit * 0.8, unit * 0.17, -unit * 1.7, -unit * 0.17)
        else:
            track = line.adjusted(unit * 0.2, line.height() - unit * 0.08, -unit * 0.2, unit * 0.06)
        draw_box(self.painter, track, theme.tint("faint", 0.25), radius=2)
        track.setWidth(max(track.width() * share, 1))
        draw_box(self.painter, track, "accent" if is_target else "muted", radius=2)

    def _draw_ends(self, line: QRectF, name: str, number: str, bold: bool) -> None:
        painter, inset, y = self.painter, self.unit * 0.2, line.center().y()
        right = draw_text(
            painter, number, line.right() - inset, y, "text", self.size, bold, "right"
        )
        room = right.left() - line.left() - 1.5 * inset
        draw_text(painter, name, line.left() + inset, y, "text", self.size, bold, most=room)

    def draw_loss(self, step: int, answer: Answer, box: QRectF) -> None:
        painter, x, target = self.painter, box.center().x(), answer.target
        backward = self.picture.backward
        if not (backward or self.picture.has_answered(step)):
            return
        y = box.bottom() - self.unit * 0.4
        if target is None or answer.loss is None:
            if backward and backward.stand_in:
                return
            draw_text(painter, tr("no target"), x, y, "muted", self.size * 0.85, align="centre")
            return
        text = _target_words(target)
        size = self.size * max(min(box.width() / max(text_width(text, self.size), 1), 0.88), 0.65)
        draw_text(painter, text, x, y, "muted", int(size), False, "centre", box.width())
        y = box.top() + self.unit * 0.5
        draw_text(
            painter,
            written(answer.loss, loss_digits(backward) if backward else 2),
            x,
            y,
            "text",
            self.size * 1.15,
            True,
            "centre",
        )
        network = self.trace.run.network
        place = Place(OUTPUT, self.lit.layer, step, answer.target_row or 0)
        place = place if network.head else Place("hidden_state", network.top_layer, step, 0)
        self.add_spot(box, place, np.array([[answer.loss]]), key=("loss", step))


def _target_words(target: Target) -> str:
    if target.label is not None:
        token = quoted(token_title(target.label))
        return tr("target {token}", token=token) if target.typed else token
    numbers = ", ".join(entry_text(float(value)) for value in target.value.ravel()[:3])
    return tr("target {token}", token=numbers) if numbers else ""
