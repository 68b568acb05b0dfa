"""The options and the output that several subcommands share."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from pathlib import Path

import msgspec

import lstmsim
from lstmsim import InputError, Model
from lstmsim.formats import catalogue, side_files
from lstmsim.formats.sequence_file import read_sequence
from lstmsim.formats.text import read_text
from lstmsim.support.language import tr

MODEL_HELP = f"a file, or one of: {', '.join(catalogue.STORED + catalogue.UNTRAINED)}"


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def add_sequence(parser: ArgumentParser, required: bool) -> None:
    source = parser.add_mutually_exclusive_group(required=required).add_argument
    source("--text", metavar="T", help="the sequence: words, characters or numbers")
    source("--input", type=Path, metavar="FILE", help="read it from a text, a table or a .npy")
    parser.add_argument(
        "--column", action="append", default=[], metavar="NAME", help="a table's column; it repeats"
    )
    parser.add_argument("--vocabulary", metavar="FILE", help="the tokens of an imported model")
    parser.add_argument(
        "--start",
        metavar="JSON",
        help='the states before step 1, as [{"hidden_state": [0.5, 0]}], or a file that holds that',
    )
    parser.add_argument("--scaler", metavar="FILE", help="a saved scikit-learn scaler")
    parser.add_argument("--output-scaler", metavar="FILE", help="that of the targets, if another")
    parser.add_argument("--classes", metavar="A,B", help="a classifier's names, or their file")


def full_name(name: str, arguments: Namespace) -> str:
    """A model's name with its side files in it, so that they are kept when it is reopened."""
    given = {role: getattr(arguments, role.replace("-", "_")) for role in side_files.ROLES}
    if not any(given.values()) or catalogue.is_built_in(name):
        return name
    path, answers = catalogue.split_name(name)
    return catalogue.join_name(path, answers | {k: file for k, file in given.items() if file})


def open_model(name: str, arguments: Namespace) -> Model:
    return started(lstmsim.load(full_name(name, arguments)), arguments)


def started(model: Model, arguments: Namespace) -> Model:
    """The model with the start state of --start, if that is given."""
    if (given := arguments.start) is None:
        return model
    text = given if given.lstrip().startswith(("[", "{")) else read_text(Path(given))
    try:
        return model.with_start(msgspec.json.decode(text))
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"--start: {error}") from error


def given_text(arguments: Namespace, model: Model) -> str | None:
    if arguments.input:
        return read_sequence(arguments.input, model, arguments.column)
    if arguments.column:
        raise InputError(tr("--column needs --input."))
    text: str | None = arguments.text
    # Bytes that the terminal's encoding cannot explain must not reach JSON or Qt.
    return text and text.encode(errors="replace").decode()


def check_range(option: str, value: int | None, last: int) -> None:
    if value and value > last:
        raise InputError(
            tr(
                "{option} must be from 1 to {last}, not {value}.",
                option=option,
                last=last,
                value=value,
            )
        )


def warn(lines: Sequence[str]) -> None:
    sys.stderr.writelines(f"{line}\n" for line in lines)


def print_json(value: object) -> None:
    """Infinities and NaN, which JSON lacks, come out as null."""
    sys.stdout.write(msgspec.json.encode(value).decode() + "\n")


def print_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(cell.rjust(width) for cell, width in zip(row, widths, strict=True)))
