"""The process that `lstmsim.show` starts. Its argument is an experiment in a temporary file."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from lstmsim import InputError
from lstmsim.session.experiment import read_experiment
from lstmsim.window import OPENED
from lstmsim_ui.cli.main import prepare_streams
from lstmsim_ui.cli.window import run_window

if TYPE_CHECKING:
    from lstmsim_ui.shell.window import Window


def open_window(path: Path) -> "Window":
    from lstmsim_ui.core.preferences import load_preferences
    from lstmsim_ui.core.workspace import Workspace
    from lstmsim_ui.shell.features import FEATURES
    from lstmsim_ui.shell.window import Window

    shown = read_experiment(path)
    # A new document has no file, so Save asks for one.
    window = Window(Workspace(shown.state, shown.library), load_preferences(), FEATURES)
    window.show()
    print(OPENED, flush=True)
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # nobody reads the pipe now
    return window


def main() -> int:
    prepare_streams()
    try:
        run_window(lambda: open_window(Path(sys.argv[1])))
    except InputError as error:
        print(error)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
