"""`lstmsim export`: a picture of a view, a GIF of its steps or its arithmetic, with no display."""

import os
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from lstmsim import InputError
from lstmsim.lessons.course import lesson_by_number
from lstmsim.session.opened import Opened
from lstmsim.support.language import tr
from lstmsim_ui.cli import options
from lstmsim_ui.cli import window as window_command
from lstmsim_ui.cli.inspect import notices
from lstmsim_ui.shell import system_check

if TYPE_CHECKING:
    from lstmsim_ui.core.workspace import Workspace
    from lstmsim_ui.shell.window import Window

SUFFIXES = (".png", ".svg", ".pdf", ".gif", ".html")
SMALLEST, LARGEST = 200, 8192


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", required=True, type=Path, metavar="FILE", help=", ".join(SUFFIXES))
    add("--size", type=_size, default=(1600, 900), metavar="WxH", help="default: 1600x900")
    add("--from-step", type=options.count, default=1, metavar="N", help="a GIF's first step")
    add("--to-step", type=options.count, metavar="N", help="its last (default: the end)")
    add("--by-stage", action="store_true", help="a frame for each stage of each step")
    add("--worked", choices=("solution", "exercise"), help="the run's arithmetic, as a PDF")
    window_command.add_arguments(parser)


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,5})\s*[xX×]\s*(\d{1,5})", text)
    if not match or not all(SMALLEST <= int(side) <= LARGEST for side in match.groups()):
        raise ArgumentTypeError(f"write it like 1600x900, with sides from {SMALLEST} to {LARGEST}")
    return int(match[1]), int(match[2])


def run(arguments: Namespace) -> None:
    path: Path = arguments.output
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(tr("The name must end in one of {endings}.", endings=", ".join(SUFFIXES)))
    if arguments.worked and path.suffix.lower() != ".pdf":
        raise InputError(tr("The name must end in one of {endings}.", endings=".pdf"))
    if (file := arguments.file) and file.name.isdecimal() and not file.exists():
        arguments.file = lesson_by_number(int(file.name))
    is_lesson = bool(arguments.file) and arguments.file.suffix.lower() == ".toml"
    is_whole_lesson = (
        is_lesson and path.suffix.lower() in (".html", ".pdf") and not arguments.worked
    )
    if path.suffix.lower() == ".html" and not is_lesson:
        raise InputError(tr("Only a lesson can be exported as HTML. Give its file or its number."))
    if is_whole_lesson:
        arguments.present = True
    # On Windows, Qt's offscreen platform sees no system fonts, and the usual one needs no display.
    os.environ["QT_QPA_PLATFORM"] = "windows" if sys.platform == "win32" else "offscreen"
    if problem := system_check.problem(needs_display=False):
        raise InputError(problem)
    from lstmsim_ui.core import worker
    from lstmsim_ui.files import figures, gif
    from lstmsim_ui.files.handout_pdf import handout_writer
    from lstmsim_ui.lessons.handout import save_lesson

    try:
        window = _hidden_window(arguments)
        if is_whole_lesson:
            options.warn(save_lesson(window, path))
        elif arguments.worked:
            handout_writer(window.workspace, blanks=arguments.worked == "exercise")(path)
        elif path.suffix.lower() == ".gif":
            length = len(window.workspace.simulation.trace)
            options.check_range("--to-step", arguments.to_step, length)
            last = arguments.to_step or length
            options.check_range("--from-step", arguments.from_step, last)
            frames = []
            for step, stage in gif.positions(
                window.workspace.focus(), arguments.from_step, last, arguments.by_stage
            ):
                window.workspace.update(step=step, stage=stage)
                worker.settle()
                frames.append(gif.frame(window.page))
            gif.save(frames, path)
        else:
            figures.save_picture(window.page, path, magnify=1)
    finally:
        worker.stop_all()


def _hidden_window(arguments: Namespace) -> "Window":
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QMessageBox

    from lstmsim_ui.core import worker
    from lstmsim_ui.core.preferences import Preferences
    from lstmsim_ui.shell.application import start_application

    start_application()
    # The same command gives the same picture, whatever was last chosen in the window.
    window = window_command.make_window(arguments, Preferences("light", "en"), arguments.size)
    window.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    window.presenting, window.bare = arguments.present, bool(arguments.panel)
    window.restyle(force=True)
    window.show()
    window_command.open_file(window, arguments)
    worker.settle()
    warnings = notices(window.workspace.simulation.trace)
    _take_assumptions(window.workspace)
    complaints = [box.text() for box in window.findChildren(QMessageBox)]
    if problem := window.workspace.problem or "".join(complaints[:1]):
        raise InputError(problem)
    names = window.view.panel_names()
    if unknown := set(arguments.panel or ()) - set(names):
        raise InputError(
            tr(
                "This view has no card called {name}. It has: {names}.",
                name=min(unknown),
                names=", ".join(names),
            )
        )
    options.warn(warnings)
    return window


def _take_assumptions(workspace: "Workspace") -> None:
    """Nobody can be asked here, so a file predicts with its assumptions, after a warning."""
    from lstmsim_ui.core import worker

    for name in {
        workspace.state.model,
        *workspace.state.compare,
    } - workspace.document.embedded_models:
        if (opened := Opened(workspace.library[name])).model.about.open_questions:
            workspace.put_model(name, opened.confirmed().model)
    worker.settle()
