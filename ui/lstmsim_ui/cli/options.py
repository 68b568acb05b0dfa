"""The options and the output that several subcommands share."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

import msgspec

from lstmsim import InputError, Model
from lstmsim.formats import catalogue, side_files
from lstmsim.formats.sequence_file import FileSequence, read_sequence
from lstmsim.formats.tables.options import (
    DateOrder,
    Decimal,
    FarValues,
    Missing,
    Order,
    Quotes,
    TableOptions,
)
from lstmsim.formats.text import read_text
from lstmsim.support import limits
from lstmsim.support.errors import flag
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
    parser.add_argument("--sequence", type=count, metavar="N", help="which of a .npy's sequences")
    parser.add_argument("--vocabulary", metavar="FILE", help="the tokens of an imported model")
    add_table_options(parser)
    parser.add_argument(
        "--start",
        metavar="JSON",
        help='the states before step 1, as [{"hidden_state": [0.5, 0]}], or a file that holds that',
    )
    parser.add_argument("--scaler", metavar="FILE", help="a saved scikit-learn scaler")
    parser.add_argument("--output-scaler", metavar="FILE", help="that of the targets, if another")
    parser.add_argument("--classes", metavar="A,B", help="a classifier's names, or their file")


def add_table_options(parser: ArgumentParser) -> None:
    """One for each field of `TableOptions`."""
    add = parser.add_argument_group("if --input is a table").add_argument
    add("--column", dest="columns", action="append", metavar="NAME", help="to read; it repeats")
    add("--missing", choices=get_args(Missing), help="how to treat a missing value (default: stop)")
    add("--far-values", choices=get_args(FarValues), help="what a repeated -200 or 9999 is")
    add("--order", choices=get_args(Order), help="of the file's rows (default: by-time)")
    add("--time", metavar="NAME", help="the column to sort by")
    add("--where", action="append", metavar="COLUMN=VALUE", help="read only these rows; it repeats")
    add("--dates", choices=get_args(DateOrder), help="how to read 01/02/03")
    add("--decimal", choices=get_args(Decimal), help="the decimal mark")
    add("--sheet", metavar="NAME", help="of a workbook")
    add("--header", type=_row_or_zero, metavar="ROW", help="the row of names; 0 for none")
    add("--last-row", type=count, metavar="ROW", help="the last row of data")
    add("--newest", type=count, metavar="N", help="keep only the newest N rows")
    add("--quotes", choices=get_args(Quotes), help="whether quotation marks enclose cells")


def _row_or_zero(text: str) -> int:
    return 0 if text == "0" else count(text)


def table_options(arguments: Namespace) -> TableOptions:
    given = {name: getattr(arguments, name) for name in TableOptions.__struct_fields__}
    given = {name: value for name, value in given.items() if value is not None}
    if given and not arguments.input:
        option = flag(next(iter(given)).replace("columns", "column"))
        raise InputError(tr("{option} needs --input.", option=option))
    return msgspec.convert(given, TableOptions)


def full_name(name: str, arguments: Namespace) -> str:
    """A model's name with its side files in it, so that they are kept when it is reopened."""
    given = {role: getattr(arguments, role.replace("-", "_")) for role in side_files.ROLES}
    unusable = [role for role in given if given[role] and role != "vocabulary"]
    is_alone = arguments.model in (name, [name]) and not getattr(arguments, "compare", None)
    if unusable and is_alone and catalogue.is_built_in(name):
        raise InputError(tr("A built-in model takes no {option}.", option=f"--{unusable[0]}"))
    if not any(given.values()) or catalogue.is_built_in(name):
        return name
    path, answers = catalogue.split_name(name)
    return catalogue.join_name(path, answers | {k: file for k, file in given.items() if file})


def open_model(name: str, arguments: Namespace) -> Model:
    return started(catalogue.opened(full_name(name, arguments)), arguments)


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
    found = given_sequence(arguments, model)
    return found.text if found else None


def given_sequence(arguments: Namespace, model: Model) -> FileSequence | None:
    options = table_options(arguments)
    if arguments.input:
        found = read_sequence(arguments.input, model, options, arguments.sequence)
        warn([f"{arguments.input.name}: {found.selection.account}"] if found.selection else [])
        return found
    if arguments.sequence:
        raise InputError(tr("{option} needs --input.", option="--sequence"))
    text: str | None = arguments.text
    # Bytes that the terminal's encoding cannot explain must not reach JSON or Qt.
    return None if text is None else FileSequence(text.encode(errors="replace").decode())


def check_range(option: str, value: int | None, last: int) -> None:
    limits.check_range(option, value or 1, 1, last)


def warn(lines: Sequence[str]) -> None:
    sys.stderr.writelines(f"{line}\n" for line in lines)


def print_json(value: object) -> None:
    """Infinities and NaN, which JSON lacks, come out as null."""
    sys.stdout.write(msgspec.json.encode(value).decode() + "\n")


def table_text(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.rjust, row, widths)) for row in rows)


def print_table(rows: Sequence[Sequence[str]]) -> None:
    print(table_text(rows))
