"""`lstmsim influence`: how far the answer moves when each token is left out."""

from argparse import ArgumentParser, Namespace

import numpy as np

from lstmsim import influence
from lstmsim.model.answers import gives_probabilities
from lstmsim.model.readers.tokens import visible
from lstmsim.support.language import percent, quoted
from lstmsim_ui.cli import options
from lstmsim_ui.cli.inspect import notices


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--model", required=True, metavar="M", help=options.MODEL_HELP)
    options.add_sequence(parser, required=True)
    add("--step", type=options.count, metavar="N", help="the answer after it (default: the last)")
    target = "a token, class or output, or a step ahead such as +3 (default: the likeliest)"
    add("--target", metavar="X", help=target)
    add("--json", action="store_true", help="print JSON")


def run(arguments: Namespace) -> None:
    model = options.open_model(arguments.model, arguments)
    trace = model.run(options.given_text(arguments, model) or "")
    options.check_range("--step", arguments.step, len(trace))
    options.warn(notices(trace))
    found = influence(trace, arguments.step and arguments.step - 1, arguments.target)
    if arguments.json:
        options.print_json(found.to_json())
        return
    target, steps = quoted(visible(found.target)), len(found.tokens)
    if gives_probabilities(model):
        print(f"P({target}) = {percent(found.value)} after step {steps}")
    else:
        print(f"output {target} = {found.value:.6g} after step {steps}")
    if found.baseline:
        used = ", ".join(f"{value:.6g}" for value in found.baseline.values)
        print(f"each number is replaced by {found.baseline.name}: {used}")
    values = found.influence.reshape(steps, -1)
    inputs = [f"input {index + 1}" for index in range(values.shape[1])]
    rows = [
        [str(step + 1), visible(found.tokens[step]), *(f"{value:+.4g}" for value in values[step])]
        for step in np.flatnonzero(np.isfinite(values).any(axis=1))
    ]
    options.print_table([["step", "token", *(inputs if inputs[1:] else ["influence"])], *rows])
