"""A run of steps as a GIF."""

import io
from collections.abc import Sequence
from pathlib import Path

from PIL import Image
from PySide6.QtWidgets import QWidget

from lstmsim.formats.files import write_whole
from lstmsim.session.focus import Focus
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim_ui.files.figures import picture

MOST_FRAMES = 200
FRAME_MS, LAST_FRAME_MS = 800, 2400


def positions(focus: Focus, first: int, last: int, by_stage: bool) -> list[tuple[int, int]]:
    """The step and stage of each frame of a GIF, counted as a `State` counts them."""
    stages = range(1, len(focus.cell.stages) + 1) if by_stage else range(1)
    steps = range(first, last + 1)[:: -1 if focus.cell.reverse else 1]
    if not 0 < len(steps) * len(stages) <= MOST_FRAMES:
        raise InputError(
            tr("A GIF has 1 to {most} frames. Choose another run of steps.", most=MOST_FRAMES)
        )
    return [(step, stage) for step in steps for stage in stages]


def frame(widget: QWidget) -> Image.Image:
    image = picture(widget, 1)
    size, pixels = (image.width(), image.height()), bytes(image.constBits())
    colours = Image.frombytes("RGB", size, pixels, "raw", "RGB", image.bytesPerLine())
    return colours.quantize(method=Image.Quantize.FASTOCTREE)


def save(frames: Sequence[Image.Image], path: Path) -> None:
    content, times = io.BytesIO(), [FRAME_MS] * (len(frames) - 1) + [LAST_FRAME_MS]
    frames[0].save(content, "GIF", save_all=True, append_images=frames[1:], duration=times, loop=0)
    write_whole(path, content.getvalue())
