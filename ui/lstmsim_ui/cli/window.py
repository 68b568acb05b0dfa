"""`lstmsim`: open the window."""

import builtins
import gc
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from msgspec.structs import replace

from lstmsim import InputError
from lstmsim.session.library import Library
from lstmsim.session.simulation import Simulation
from lstmsim.state import OPENING, PLAIN, State, ViewName
from lstmsim.support.errors import flag, speaking_to
from lstmsim.support.language import tr
from lstmsim.support.notation import Notation
from lstmsim_ui.cli import options
from lstmsim_ui.shell import system_check

if TYPE_CHECKING:
    from lstmsim_ui.core.preferences import Preferences
    from lstmsim_ui.shell.window import Window

AFTER_THE_FIRST_FRAME_MS = 100
POSITIONS = {
    "step": "the cursor",
    "stage": "how far into that step",
    "loss_step": "where the loss is taken",
    "layer": "the layer to follow",
    "unit": "the unit to follow",
}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", type=Path, metavar="FILE", help="an experiment, a lesson or a model")
    add("--model", metavar="M", help=options.MODEL_HELP)
    add("--compare", action="append", metavar="M", help="a model beside it; can be repeated")
    options.add_sequence(parser, required=False)
    add("--contrast", metavar="T", help="another text to compare with, drawn dashed")
    add("--view", choices=get_args(ViewName))
    add("--picture", choices=("cell", "network", "attention"), help="of the Step view")
    add("--panel", action="append", metavar="NAME", help="show only this card; can be repeated")
    for name, summary in POSITIONS.items():
        add(flag(name), type=options.count, metavar="N", help=summary)
    add("--theme", choices=("light", "dark"))
    add("--notation", choices=get_args(Notation))
    add("--language", choices=("en", "zh"))
    add("--present", action="store_true", help="start in presenter mode")


def run(arguments: Namespace) -> None:
    run_window(partial(_open_window, arguments))


def run_window(open_window: Callable[[], "Window"]) -> None:
    """Start Qt, open a window, and return when it has been closed."""
    gc.disable()  # it would only slow the imports; the application collects from a timer
    if problem := system_check.problem(needs_display=True):
        raise InputError(problem)
    from PySide6.QtCore import QTimer

    # PySide's import hook reads the source of every module, for an option that is not used here.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    from lstmsim_ui.core.worker import Job
    from lstmsim_ui.files.recovery import Recovery
    from lstmsim_ui.shell.application import show_unexpected, start_application
    from lstmsim_ui.widgets import equations

    app = start_application()
    equations.starting.set()
    window = open_window()
    load = partial(Job(window).start, equations.typesetter, lambda _: window.update())
    QTimer.singleShot(AFTER_THE_FIRST_FRAME_MS, window, load)
    app.asked_to_open.connect(window.open_file)
    sys.excepthook = show_unexpected
    signal.signal(signal.SIGINT, lambda *_: window.close())
    for name in {"SIGTERM", "SIGHUP"} & signal.Signals.__members__.keys():
        signal.signal(signal.Signals[name], lambda *_: app.exit())
    recovery = Recovery(window)
    with speaking_to("window"):
        recovery.offer()
        app.exec()  # it also returns when the display goes away
    if window.closed:
        recovery.finish()
    else:
        recovery.keep()


def _open_window(arguments: Namespace) -> "Window":
    from lstmsim_ui.core.preferences import load_preferences
    from lstmsim_ui.shell.application import show_unexpected

    window = make_window(arguments, load_preferences(), start=PLAIN if arguments.panel else OPENING)
    if window.workspace.simulation.trace.model.about.summary:  # show an imported model's summary
        window.workspace.update(side="model")
    window.show()
    sys.excepthook = show_unexpected
    if arguments.present:
        window.named_actions["present"].trigger()
    open_file(window, arguments)
    return window


def make_window(
    arguments: Namespace,
    preferences: "Preferences",
    size: tuple[int, int] | None = None,
    start: State = PLAIN,
) -> "Window":
    from lstmsim_ui.core.workspace import Workspace
    from lstmsim_ui.shell.features import FEATURES
    from lstmsim_ui.shell.window import Window

    if arguments.file and not arguments.file.is_file():
        raise InputError(f"There is no file or subcommand called {arguments.file}.")
    library = Library()
    workspace = Workspace(start if arguments.file else _state(start, arguments, library), library)
    if not arguments.file:
        workspace.document.excerpts |= {workspace.state.text} if arguments.input else set()
        _check(workspace.simulation, arguments)
    looks = {k: v for k in ("theme", "notation", "language") if (v := getattr(arguments, k))}
    return Window(workspace, replace(preferences, **looks), FEATURES, size)


def open_file(window: "Window", arguments: Namespace) -> None:
    """Open FILE, and apply the other options to it."""
    from lstmsim_ui.core import worker

    if arguments.file:
        with speaking_to("window"):
            window.open_file(arguments.file)
            worker.settle()
        workspace = window.workspace
        if (state := _state(workspace.state, arguments, workspace.library)) != workspace.state:
            waiting = workspace.document.other_changes.get(state.model, ())
            workspace.restore(replace(state, changes=state.changes or waiting))
            workspace.document.excerpts |= {state.text} if arguments.input else set()


def _state(start: State, arguments: Namespace, library: Library) -> State:
    fields: dict[str, Any] = {}
    name = options.full_name(arguments.model or start.model, arguments)
    if arguments.model or name != start.model:  # FILE takes side files too
        fields |= {"model": name, "changes": (), "text": library[name].examples[0].text}
    if arguments.start is not None:
        name = fields.get("model", start.model)
        model = options.started(library[name], arguments)
        fields["model"] = library.add(library.derived(name, tr("with a start state")), model)
    if found := options.given_sequence(arguments, library[fields.get("model", start.model)]):
        fields |= {"text": found.text, "dates": found.dates}
    if fields or arguments.view:
        fields["step"] = 0 if start is PLAIN else start.step
    given = {name: getattr(arguments, name) for name in ("contrast", "view", "picture", *POSITIONS)}
    given |= {
        "compare": tuple(arguments.compare or ()) or None,
        "panels": tuple(arguments.panel or ()) or None,
    }
    return replace(start, **(fields | {k: v for k, v in given.items() if v is not None}))


def _check(simulation: Simulation, arguments: Namespace) -> None:
    """The window clamps a number that is out of range, but a script should get an error."""
    if simulation.problem:
        raise InputError(simulation.problem)
    trace = simulation.trace
    cell = trace.layers[simulation.runs[0].layer].cell
    lasts = (len(trace), len(cell.stages), len(trace), len(trace.layers), cell.units)
    for name, last in zip(POSITIONS, lasts, strict=True):
        options.check_range(flag(name), getattr(arguments, name), last)
