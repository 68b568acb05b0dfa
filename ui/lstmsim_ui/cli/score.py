"""`lstmsim score`: how well a model does on all of a file, without training it."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from lstmsim.formats import catalogue
from lstmsim.support.errors import flag
from lstmsim.training.request import ARGUMENTS, OPTIONS, SCORING, scored
from lstmsim_ui.cli import options
from lstmsim_ui.cli.train import argument_kind, report_text


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--model", required=True, metavar="M", help=options.MODEL_HELP)
    add("--input", required=True, type=Path, metavar="FILE", help="a text or a table")
    for name in SCORING:
        add(flag(ARGUMENTS[name]), help=OPTIONS[name].help, **argument_kind(OPTIONS[name]))
    add("--json", action="store_true", help="print the result as JSON")
    options.add_table_options(parser)


def run(arguments: Namespace) -> None:
    given = {n: v for n, v in vars(arguments).items() if n in OPTIONS and v is not None}
    result, account = scored(catalogue.load(arguments.model), arguments.input, given)
    if account:
        options.warn([f"{arguments.input.name}: {account}"])
    if arguments.json:
        options.print_json(result)
    else:
        print(report_text(result))
