"""Reads a plot as a person does: by its pixels, and by the words and numbers on its axes.

It never asks the plot where a value lies, or what data it holds.
"""

import math
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QImage, QPainter

from calculator import as_python
from lstmsim_ui.widgets import theme

NEAR = 3.5
"""Pixels. Half a line's width, and the rounding of a label's place."""


class Word(NamedTuple):
    text: str
    box: QRectF
    x: float
    """Its middle, or the upper end of a slanted word."""
    y: float


def value_of(text):
    """The number that a label states, or None."""
    text = as_python(text.removeprefix("×"))
    try:
        return float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        return None


def _rgb(colour):
    return np.array(colour.getRgb()[:3])


def _line_through(values, pixels):
    """The straight line from values to pixels, on which all of an axis's labels must lie."""
    assert len(set(values)) > 1, "an axis needs two labels"
    line = np.polynomial.Polynomial.fit(values, pixels, 1)
    assert abs(line(np.array(values)) - pixels).max() < 1.5, "the labels are unevenly spaced"
    return line


class Painted:
    def __init__(self, plot):
        self.words, draw = [], QPainter.drawText

        def record(painter, place, *rest):
            if isinstance(place, QPointF) and rest[0]:
                metrics, turn = QFontMetricsF(painter.font()), painter.transform()
                half, width = metrics.capHeight() / 2, metrics.horizontalAdvance(rest[0])
                box = QRectF(place.x(), place.y() - 3 * half, width, 4 * half)
                end = QPointF(box.right() - theme.px(2), box.center().y())
                at = turn.map(end if turn.isRotating() else box.center())
                self.words.append(Word(rest[0], turn.mapRect(box), at.x(), at.y()))
            return draw(painter, place, *rest)

        plot.invalidate()
        with patch.object(QPainter, "drawText", record):
            picture = plot.parentWidget().grab(plot.geometry()).toImage()
        picture = picture.convertToFormat(QImage.Format.Format_RGBX8888)
        self.pixels = np.array(picture.constBits()).reshape(picture.height(), -1, 4)[..., :3]
        self.area = QRectF(plot.area)
        self.x = self.y = None

    @property
    def below(self):
        """The row of words under the plot."""
        row = [w for w in self.words if 0 < w.y - self.area.bottom() < theme.px(22)]
        return [w for w in row if self.area.left() - 1 <= w.x <= self.area.right() + 1]

    def read_x(self, value=value_of):
        """From the numbers under the plot, or from the `value` of each word."""
        words = [word for word in self.below if value(word.text) is not None]
        self.x = _line_through([value(word.text) for word in words], [word.x for word in words])
        return self

    def read_tokens(self, tokens):
        """Step t, from 0, stands over the t-th word."""
        words = sorted(self.below, key=lambda word: word.x)
        assert [word.text for word in words] == list(tokens)
        self.x = _line_through(range(len(words)), [word.x for word in words])
        return self

    def read_y(self, log=False, right=False):
        """From the numbers that stand against the plot's edge. With `log`, y is log10."""
        area, found = self.area, {}
        for word in self.words:
            gap = word.box.left() - area.right() if right else area.left() - word.box.right()
            beside = 0 < gap < theme.px(8) + 1 and area.top() - 1 < word.y < area.bottom() + 1
            if (
                beside
                and (value := value_of(word.text.split()[-1])) is not None
                and (value > 0 or not log)
            ):
                assert word.box.left() >= 0, f"{word.text} is cut off"
                found[word.y] = math.log10(value) if log else value
        self.y = _line_through(list(found.values()), list(found))
        return self

    def colour_at(self, x, y):
        return self.pixels[int(y), int(x)].astype(int)

    def inked(self, colour):
        """Which pixels show at least two thirds of a colour, over the card's."""
        ground = _rgb(theme.colour("card"))
        full = _rgb(theme.colour(colour) if isinstance(colour, str) else colour) - ground
        shown = self.pixels - ground
        strength = shown @ full / (full @ full)
        aside = np.linalg.norm(shown - strength[..., None] * full, axis=-1)
        return (strength > 0.66) & (strength < 1.15) & (aside < 14)

    def _is_clear(self, points):
        """Inside the plot, and away from any text."""
        x, y = points.T

        def inside(box):
            return (box.left() <= x) & (x < box.right()) & (box.top() <= y) & (y < box.bottom())

        texts = [inside(word.box.adjusted(-6, -4, 6, 4)) for word in self.words]
        return inside(self.area) & ~np.any(texts, axis=0)

    def ink(self, colour):
        """The middles of the pixels of a colour that belong to no text."""
        points = np.argwhere(self.inked(colour))[:, ::-1] + 0.5
        return points[self._is_clear(points)]

    def path(self, x, y):
        """Points two pixels apart along the line through some values."""
        corners = np.column_stack([self.x(np.asarray(x, float)), self.y(np.asarray(y, float))])
        length = np.r_[0, np.linalg.norm(np.diff(corners, axis=0), axis=1).cumsum()]
        along = np.r_[np.arange(0, length[-1], 2), length]
        return np.column_stack([np.interp(along, length, each) for each in corners.T])

    def assert_lines(self, *lines, allow=()):
        """Each line is (colour, x, y) or (colour, x, y, "broken"), if it is dashed or dotted.

        Ink must lie along each, except where another crosses it, and nowhere else but on the
        lines that are `allow`ed.
        """
        paths = [self.path(*line[1:3]) for line in (*lines, *allow)]
        for path, (colour, _, _, *broken) in zip(paths, lines, strict=False):
            ink, others = self.ink(colour), [each for each in paths if each is not path]
            free = path[self._is_clear(path) & (_distances(path, others) > 2 * NEAR)]
            assert len(free) > 5, f"too little of the {colour} line lies free to check it"
            share = (_distances(free, [ink]) < 1.3).mean()
            assert (0.3 < share < 0.97) if broken else share > 0.97, f"{colour}: {share:.0%} inked"
            own = [p for p, line in zip(paths, (*lines, *allow), strict=True) if line[0] == colour]
            stray = _distances(ink, own) > NEAR + 2
            assert stray.mean() < 0.03, f"{colour}: {stray.mean():.0%} of the ink is astray"

    def label(self, text):
        return next(word for word in self.words if word.text.startswith(text))


def _distances(points, groups):
    """From each point to the nearest point of the groups."""
    others = np.concatenate([np.full((1, 2), 1e9), *groups]) @ [1, 1j]
    parts = np.array_split(points @ [1, 1j], len(points) // 500 + 1)
    return np.concatenate([abs(part[:, None] - others).min(axis=1) for part in parts])
