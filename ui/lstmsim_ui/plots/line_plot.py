"""The one plot of lines. A card chooses its x axis, its scale, and where its labels stand."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QRegion
from PySide6.QtWidgets import QGraphicsItem

from lstmsim.support.arrays import Array
from lstmsim_ui.plots.axis import Axis, axis_size, tick_size
from lstmsim_ui.plots.items import band, curve, draw_mark, line_pen
from lstmsim_ui.plots.labels import (
    NOTE_SIZE,
    ROW,
    Label,
    LabelRow,
    height_of,
    neighbours,
    paint_labels,
)
from lstmsim_ui.plots.line import STROKE, PlotLine
from lstmsim_ui.plots.scales import FARTHEST, STATES, Bounds, Scale, Ticks
from lstmsim_ui.plots.time import Timeline, TimePlot
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import (
    draw_box,
    draw_dot,
    draw_paragraph,
    draw_text,
    for_a_hall,
    is_for_a_hall,
    label_px,
    pen,
    saved,
    text_width,
)
from lstmsim_ui.widgets.labels import Instruction

LabelPlace = Literal["cursor", "ends", "left", "right"]
"""Beside the cursor, beside each line's end, or in a margin, for the values at the marked x."""
LABEL_SIZES: dict[LabelPlace, float] = {"cursor": 14, "ends": 15, "left": 16, "right": 15}
LABEL_SHARE = 0.42
"""The most that the labels take of the width."""


class LinePlot(TimePlot):
    """Set what is wanted of the attributes below, then call `show_lines`."""

    def __init__(
        self, name: str, place: LabelPlace, margins: QMarginsF, timeline: Timeline | None = None
    ) -> None:
        """The `margins` grow as far as the ticks and the labels need. With a shared `timeline`,
        the right one stays, so that the steps line up with those of the other plots."""
        super().__init__(name, timeline or Timeline())
        self.place, self._least_margins, self._lines_up = place, margins, timeline is not None
        self.lines: Sequence[PlotLine] = ()
        self.scale, self.bounds = STATES, (0.0, 1.0)
        self.has_zero = False
        """Whether a log scale has a row for exact zeros, which are −inf."""
        self.blank: tuple[Scale, Bounds] | None = None
        """A scale that gives nothing away, for a lesson's question."""
        self.shaded: Sequence[tuple[float, float]] = ()
        """The first and last step of each run that is set apart."""
        self.rules: Sequence[tuple[float, str]] = ()
        """Upright lines, each with its name."""
        self.y_name = self.title = ("", "text")
        """Each with its colour: left of the plot, and above it in place of the labels."""
        self.y_ends = "", ""
        """What a high and a low value stand for."""
        self.caption = self.heading = ""
        """Above the plot, and above the labels on its left."""
        self.message, self.message_size = "", theme.SMALL
        """Stands in the upper part of the plot."""
        self.indent = 0
        """Of the labels on the left."""
        self.cursor_step: int | None = None
        self._known: Sequence[range] | None = None
        self._reverse, self._floor = False, -math.inf

    def show_lines(
        self, axis: Axis, lines: Sequence[PlotLine], scale: Scale, bounds: Bounds
    ) -> None:
        self.lines, self.scale, self.bounds = lines, scale, bounds
        self.show_axis(axis)

    def clear(self) -> None:
        self.lines, self.shaded, self.rules = (), (), ()
        self.show_axis(Axis())

    def show_cursor(
        self, step: int | None, known: Sequence[range] | None = None, reverse: bool = False
    ) -> None:
        """`known` holds the steps that may be seen of each line. With None, all may."""
        if (step, known, reverse) != (self.cursor_step, self._known, self._reverse):
            self.cursor_step, self._known, self._reverse = step, known, reverse
            self.refresh()

    # Where things stand

    def lay_out(self) -> None:
        self.margins, unit = QMarginsF(self._least_margins), theme.look().scale
        widest = max((label.width() for label in self.labels_that_fit()), default=0)
        needed = min(widest / unit + self.indent + 12, most := LABEL_SHARE * self.width() / unit)
        # Margins grow in steps, so that they stay put while the digits change.
        if self.place == "left":
            gutter = min(_grown(self.margins.left(), needed, 15), most)
            self.margins.setLeft(12 if self.title[0] else gutter)
            self.margins.setRight(4.3 * axis_size())
        elif not self._lines_up:
            self.margins.setRight(_grown(self.margins.right(), needed, 30))
        if self.caption:
            self.margins.setTop(
                for_a_hall(26 if self._caption_fits() and not self.title[0] else 44)
            )
        super().lay_out()
        self._fit(self.bounds)
        if self.place != "left":
            ticks = max((text_width(text, tick_size()) for _, text in self._ticks()), default=0)
            self.margins.setLeft(_grown(self.margins.left(), ticks / unit + 8, 10))
            super().lay_out()

    def _fit(self, bounds: Bounds) -> None:
        (low, high), edge, row = bounds, theme.px(8), theme.px(24) * self.has_zero
        pixel = (high - low) / max(self.area.height() - 2 * edge - row, 2 * edge)
        self._floor = low - row * pixel if self.has_zero else -math.inf
        self.y_range = (low - (row + edge) * pixel, high + edge * pixel)

    def _ticks(self, scale: Scale | None = None) -> Ticks:
        count = min(max(self.area.height() / theme.px(2 * axis_size()), 2), 9)
        low = self.bounds[0] if self.has_zero and not scale else self.y_range[0]
        return (scale or self.scale).ticks(low, self.y_range[1], count)

    def _caption_fits(self) -> bool:
        others = theme.px(self.margins.left() + self.margins.right() + 56)
        return text_width(self.caption, for_a_hall(NOTE_SIZE)) <= int(self.width()) - others

    def _point(self, line: PlotLine, index: int) -> QPointF:
        y = min(max(line.y[index], self._floor, self.y_range[0]), self.y_range[1])
        return QPointF(self.x_at(line.x[index]), self.y_at(y))

    def uncovered(self) -> list[QRectF]:
        if self._known is None:
            return [self.area]
        known, stroke = min(self._known, key=len, default=range(0)), theme.px(STROKE)
        # A steep hidden segment's stroke would show at the edge, and give the next value away.
        left = self.x_at(known.start) + stroke * (known.start > 0)
        right = self.x_at(known.stop - 1) - stroke * (known.stop < len(self.axis.tokens))
        return [QRectF(left, 0, right - left, self.height()) & self.area] if right > left else []

    # The lines and what lies under them

    def make_items(self) -> Iterator[QGraphicsItem]:
        """The first line lies on top, unless it is faint, or so wide that it shows from below."""
        lines = [each for line in reversed(self.lines) for each in (line.companion, line) if each]
        for line in sorted(lines, key=lambda line: (not line.is_faint, -line.width)):
            first, stop = np.searchsorted(line.x, self.x_range)
            part = slice(max(first - 1, 0), stop + 1)  # so that the line runs to the edges
            x, y = line.x[part], line.y[part]
            if line.band and len(x) > 1:
                low, high = (self.heights(edge[part]) for edge in line.band)
                yield band(x, low, high, line.role)
            y = y if self.has_zero else np.where(np.isinf(y), np.nan, y)
            yield curve(x, self.heights(y), line.role, line.style, line.width)

    def heights(self, y: Array) -> Array:
        """As shares of the plot's height, since Qt cannot scale a range of 1e15 to pixels."""
        low, high = self.y_range
        shares: Array = (y.clip(max(self._floor, -FARTHEST), FARTHEST) - low) / (high - low)
        return shares

    def items_range(self) -> Bounds:
        return 0, 1

    def paint_backdrop(self, painter: QPainter) -> None:
        if self.lines:
            self._paint_frame(painter, [*self._ticks(), *[(self._floor, "0")] * self.has_zero])
            self.paint_names(painter)
            ends = self.area.adjusted(theme.px(4), theme.px(10), 0, -theme.px(10))
            widest = max(text_width(text, 15, True) for text in self.y_ends)
            if self.area.height() < theme.px(150) and widest < self.area.left() - theme.px(30):
                ends.setLeft(0)  # in a low plot, the lines would run through these words
            draw_text(painter, self.y_ends[0], ends.left(), ends.top(), "positive", 15, True)
            draw_text(painter, self.y_ends[1], ends.left(), ends.bottom(), "negative", 15, True)
        super().paint_backdrop(painter)

    def paint_empty_axes(self, painter: QPainter) -> bool:
        if self.blank:
            self._fit(self.blank[1])
            self._paint_frame(painter, self._ticks(self.blank[0]))
            self.paint_cursor(painter)
        if self.place == "left" and not self.title[0]:
            bare = (replace(line, value="", note="", companion=None) for line in self.lines)
            self.paint_gutter(
                painter, [Label(self.rows_of(b, None, True), QPointF()) for b in bare]
            )
        return super().paint_empty_axes(painter)

    def _paint_frame(self, painter: QPainter, ticks: Ticks) -> None:
        area, size, (name, role) = self.area, for_a_hall(NOTE_SIZE), self.y_name
        for first, last in self.shaded:
            painter.fillRect(self.column(first, last), theme.colour("text", 0.06))
        self.draw_grid(painter, ticks, on_right=self.place == "left")
        gutter = area.left() - theme.px(27)
        draw_text(painter, name, 0, area.center().y(), role, 15, True, most=gutter)
        left = area.left() if self.title[0] or self._caption_fits() else 0
        y, room = (
            (label_px(30), area.width() - theme.px(36)) if self.title[0] else (label_px(12), None)
        )
        draw_text(painter, self.caption, left, y, "muted", size, most=room or self.width())
        for x, text in self.rules:
            if self.x_range[0] <= x <= self.x_range[1]:
                self.draw_vertical(painter, x, pen("faint", 1.5))
                at, top = self.x_at(x), area.top() - theme.px(14)
                if not (self.caption and x + 1 > self.x_range[1]):  # no room above the plot
                    side = (text_width(text, size, True) / 2 + 4) * (-1, 1)[at < area.center().x()]
                    at, top = at + side, area.top() + theme.px(8)
                draw_text(painter, text, at, top, "text", size, True, "centre")

    # Labels

    def _row(self, line: PlotLine, index: int | None) -> LabelRow:
        value = "" if index is None else self.scale.brief(line.y[index])
        is_minor = line.is_faint or (self.place == "cursor" and line.style != "solid")
        return LabelRow(
            line.label or "",
            value if line.value is None else line.value,
            "muted" if line.is_faint else line.role,
            LABEL_SIZES[self.place],
            not is_minor,
            line.mark,
        )

    def rows_of(self, line: PlotLine, index: int | None, noted: bool) -> list[LabelRow]:
        room = LABEL_SHARE * self.width() - theme.px(self.indent + 12)
        if self.place == "left" and noted and not line.note:  # so that paired plots stay alike
            room = min(room, theme.px(self._least_margins.left() - 12))
        elif self.place == "right" and self._lines_up:  # its margin cannot grow
            room = theme.px(self._least_margins.right() - 12)
        rows = self._row(line, index).within(room, may_wrap=noted)
        rows += [LabelRow(line.note, "", "muted")] * bool(noted and line.note)
        if line.companion:
            rows.append(self._row(line.companion, index)._replace(size=NOTE_SIZE, bold=False))
        return rows

    def labels_that_fit(self) -> list[Label]:
        labels, room = self.labels(), self.height() - max(self.area.top(), label_px(ROW))
        return labels if len(labels) * height_of(labels) <= room * 1.08 else self.labels(False)

    def labels(self, noted: bool = True) -> list[Label]:
        """For each line's value at the marked x, or else at its end."""
        labels, marked = [], self.axis.marked
        for line in self.lines:
            known = np.flatnonzero(~np.isnan(line.y))
            if line.label is None or not known.size:
                continue
            index = known[-1] if marked is None and self.place != "left" else line.index(marked)
            rows = self.rows_of(line, index, noted)
            if self.place == "left" and (index is None or line.x[index] < self.x_range[0]):
                index = min(int(np.searchsorted(line.x, self.x_range[0])), known[-1])
            labels.append(Label(rows, self._point(line, known[-1] if index is None else index)))
        return labels

    def paint_names(self, painter: QPainter) -> None:
        (title, role), left, size = self.title, self.area.left(), for_a_hall(LABEL_SIZES["left"])
        if title:
            draw_text(
                painter, title, left, label_px(10), role, size, True, most=self.width() - left
            )
        elif self.place == "left":
            labels = self.labels_that_fit()
            for label, y in zip(labels, self.paint_gutter(painter, labels), strict=True):
                painter.setPen(pen(theme.colour(label.rows[0].role, 0.4)))
                painter.drawLine(QPointF(left - theme.px(6), y), label.point)

    def paint_gutter(self, painter: QPainter, labels: Sequence[Label]) -> list[float]:
        right, top = self.area.left() - theme.px(10), max(self.area.top() - 2, label_px(18))
        y, size = top - label_px(11), for_a_hall(NOTE_SIZE)
        draw_text(painter, self.heading, right, y, "text", size, True, "right", right)
        box = QRectF(QPointF(theme.px(self.indent), top), QPointF(right, self.height()))
        return paint_labels(painter, labels, box, in_columns=True)

    def _paint_beside(
        self, painter: QPainter, labels: Sequence[Label], span: Bounds, leftward: bool = False
    ) -> None:
        """On one side of a `span` of pixels, or on the other if only that has room for them."""
        gap, width = label_px(6), max((label.width() for label in labels), default=0)
        end = self.area.right() if self.place == "left" else self.width()
        before, after = span[0] - gap - self.area.left(), end - span[1] - gap
        leftward = width <= before if leftward else width > after < before
        left = span[0] - gap - min(width, before) if leftward else span[1] + gap
        height = max(self.area.bottom() + theme.px(4), len(labels) * height_of(labels))
        paint_labels(painter, labels, QRectF(left, 0, before if leftward else after, height))

    # What lies over the lines

    def paint_overlay(self, painter: QPainter) -> None:
        if self.message and not (is_for_a_hall() and isinstance(self.message, Instruction)):
            upper = self.area.adjusted(0, 0, 0, -self.area.height() * 0.67)
            draw_paragraph(painter, self.message, upper, "muted", self.message_size)
        for line in self.lines:
            for point in (self._point(line, index) for index in line.marked()):
                if self.area.adjusted(-1, -1, 1, 1).contains(point):
                    radius = 2.6 + (line.width if line.dots else 2)
                    draw_mark(painter, point, line.role, line.mark or 0, radius)
            if (best := line.index(line.ring)) is not None:
                painter.setPen(pen(line.role, 2.2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawEllipse(self._point(line, best), theme.px(7), theme.px(7))
        if self.place == "left":
            self._paint_dots(painter, self.axis.marked)
        elif self.place != "cursor":
            self._paint_ends(painter)
        if self.paint_cursor(painter) and self.place in ("cursor", "left"):
            self._paint_readings(painter, self.cursor_step or 0)

    def _paint_ends(self, painter: QPainter) -> None:
        area = self.area.adjusted(-1, -1, 1, 1)
        labels = [label for label in self.labels_that_fit() if area.contains(label.point)]
        for label in labels:
            if label.rows[0].mark is None and (label.rows[0].bold or self.place == "right"):
                draw_dot(painter, label.point, label.rows[0].role)
        for group in neighbours(labels) if self.place == "ends" else [labels]:
            x = max(each.point.x() for each in group) if self.place == "ends" else area.right()
            self._paint_beside(painter, group, (0, x + theme.px(4)))

    def paint_cursor(self, painter: QPainter) -> bool:
        """False if the cursor is not on the plot."""
        if (step := self.cursor_step) is None or step not in self.timeline.steps():
            return False
        if self.place == "cursor":
            draw_box(painter, self.column(step), theme.colour("text", 0.07), radius=0)
        else:
            self.draw_vertical(painter, step, pen("text", 1.2, Qt.PenStyle.DotLine))
        return True

    def _paint_dots(self, painter: QPainter, step: int | None) -> list[tuple[PlotLine, int]]:
        """On each line at a step, or at the nearest that may be seen. Returns where they are."""
        found = []
        if step is not None and step in self.timeline.steps():
            for line, known in self._lines_with_known():
                index = line.index(min(max(step, known.start), known.stop - 1)) if known else None
                if index is not None:
                    colour = theme.tint(line.role, 0.4) if line.style == "ghost" else line.role
                    draw_dot(painter, self._point(line, index), colour)
                    found.append((line, index))
        return found

    def _paint_readings(self, painter: QPainter, step: int) -> None:
        dots, column = self._paint_dots(painter, step), self.column(step)
        labels = [Label([self._row(*dot)], self._point(*dot)) for dot in dots]
        if self.place == "cursor":
            self._paint_newest(painter, dots)
            labels = [label for label in labels if any(label.rows[0][:2])]
            self._paint_beside(painter, labels, (column.left(), column.right()), self._reverse)
        elif step != self.axis.marked and any(line.y[index] for line, index in dots):
            below = QPointF(0, label_px(12))  # the names are in the margin, and 1 is on the scale
            labels = [Label([r[0]._replace(name="", size=14)], p + below) for r, p in labels]
            self._paint_beside(painter, labels, (self.x_at(step), self.x_at(step)))

    def _paint_newest(self, painter: QPainter, dots: Sequence[tuple[PlotLine, int]]) -> None:
        """What the bitmap leaves out of each line's newest segment."""
        lagging = min(self._known or (), key=len, default=range(0))
        covered = QRegion(self.area.toAlignedRect())
        for part in self.uncovered():
            covered -= QRegion(part.toAlignedRect())
        with saved(painter):
            painter.setClipRegion(covered, Qt.ClipOperation.IntersectClip)
            for line, index in dots:
                before = index + (1 if self._reverse else -1)
                if before in lagging and before < len(line.y):
                    painter.setPen(line_pen(line.role, line.style, line.width))
                    painter.drawLine(self._point(line, before), self._point(line, index))

    def _lines_with_known(self) -> Iterator[tuple[PlotLine, range]]:
        everything = [range(len(self.axis.tokens))] * len(self.lines)
        return zip(self.lines, everything if self._known is None else self._known, strict=False)

    def describe_at(self, x: float, y: float) -> str:
        """The values at the nearest x that has any."""
        places = np.concatenate([np.zeros(0), *(line.x for line in self.lines)])
        if not places.size:
            return ""
        x, values = float(places[np.abs(places - x).argmin()]), []
        for main, known in self._lines_with_known():
            for line in (main, main.companion) if self._known is None or x in known else ():
                if line and line.label is not None and (index := line.index(x)) is not None:
                    values += [self._describe(line, index)] * (not np.isnan(line.y[index]))
        return "\n".join([*values, self.axis.where(x)]) if values else ""

    def _describe(self, line: PlotLine, index: int) -> str:
        name = line.label or self.y_name[0] or self.accessibleName()
        text = f"{name}{f' ({line.note})' * bool(line.note)}: {self.scale.precise(line.y[index])}"
        edges = [self.scale.brief(edge[index]) for edge in line.band or ()]
        return f"{text}  [{' … '.join(edges)}]" if edges else text


def _grown(least: float, needed: float, step: float) -> float:
    return least + step * max(0, math.ceil((needed - least) / step))
