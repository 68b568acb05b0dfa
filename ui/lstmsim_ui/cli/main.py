"""The `lstmsim` command. Only the subcommand that runs is imported."""

import errno
import io
import os
import sys
import warnings
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from lstmsim import InputError, __version__
from lstmsim.support.errors import speaking_to
from lstmsim.support.limits import out_of_memory

SUBCOMMANDS = {
    "trace": "print every gate and state at every step",
    "gradients": "print how much gradient reaches each token",
    "generate": "generate more of a text, or forecast a series",
    "influence": "print how far each token moves the answer",
    "train": "train a model on a task or on your own file",
    "score": "score a model on your own file, without training it",
    "inspect": "print what a model's file holds, and check its health",
    "export": "save a picture of the window, or a GIF of its steps",
    "desktop": "add lstmsim to the applications menu of Linux or macOS",
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\nSee `{self.prog} --help`.\n")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    prepare_streams()
    if words and words[0] in SUBCOMMANDS:
        name = words.pop(0)
        summary = SUBCOMMANDS[name]
        parser = _Parser(f"lstmsim {name}", description=f"{summary[0].upper()}{summary[1:]}.")
    else:
        name, parser = "window", _window_parser()
    command = import_module(f"lstmsim_ui.cli.{name}")
    command.add_arguments(parser)
    try:
        with speaking_to("command"), warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: print(message, file=sys.stderr)
            command.run(parser.parse_args(_attach_text(words)))
        sys.stdout.flush()
    except (InputError, MemoryError) as error:
        problem = error if isinstance(error, InputError) else out_of_memory()
        print(f"lstmsim: {problem}", file=sys.stderr)
        return 1
    except OSError as error:
        if not _is_closed_pipe(error):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0


def prepare_streams() -> None:
    """Write UTF-8 on every system. Under Windows' pythonw, there is nowhere to write."""
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def _is_closed_pipe(error: OSError) -> bool:
    """Whether a reader such as `head` has seen enough. Windows reports that as EINVAL."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or on_windows


def _window_parser() -> _Parser:
    listing = "\n".join(f"  {name:<11}{summary}" for name, summary in SUBCOMMANDS.items())
    parser = _Parser(
        "lstmsim",
        description="See how an LSTM remembers and why a plain RNN forgets.",
        epilog=f"subcommands, each with its own --help:\n{listing}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"lstmsim {__version__}")
    return parser


def _attach_text(words: list[str]) -> list[str]:
    """Join --text to its value, or argparse takes a sequence such as "-1;2" for an option."""
    rest = iter(words)
    return [f"{w}={next(rest, '')}" if w in ("--text", "--contrast") else w for w in rest]
