"""`lstmsim desktop`: add lstmsim to the applications menu, or take it out."""

from argparse import ArgumentParser, Namespace

from lstmsim_ui.shell import desktop_entry


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--remove", action="store_true", help="take it out again")


def run(arguments: Namespace) -> None:
    print(desktop_entry.remove() if arguments.remove else desktop_entry.add())
