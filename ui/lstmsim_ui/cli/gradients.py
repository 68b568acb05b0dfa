"""`lstmsim gradients`: how much of the loss's gradient reaches each token."""

from argparse import ArgumentParser, Namespace

from lstmsim import Gradients, InputError, gradients_of
from lstmsim.model.readers.tokens import visible
from lstmsim.support.arrays import Array
from lstmsim.support.language import percent, quoted, tr
from lstmsim_ui.cli import options
from lstmsim_ui.cli.inspect import notices


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--model", required=True, action="extend", nargs="+", metavar="M", help=options.MODEL_HELP
    )
    options.add_sequence(parser, required=True)
    parser.add_argument(
        "--loss-step",
        type=options.count,
        metavar="N",
        help="default: where the task's answer is due",
    )
    parser.add_argument(
        "--layer", type=options.count, metavar="K", help="from 1 (default: the top)"
    )
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(arguments: Namespace) -> None:
    models = [options.open_model(name, arguments) for name in arguments.model]
    traces = [model.run(options.given_text(arguments, model) or "") for model in models]
    if len({len(trace) for trace in traces}) > 1:
        raise InputError(tr("These models cut the text into different tokens. Run each alone."))
    options.check_range("--loss-step", arguments.loss_step, len(traces[0]))
    options.check_range("--layer", arguments.layer, min(len(trace.layers) for trace in traces))
    step = arguments.loss_step - 1 if arguments.loss_step else min(t.asked_step for t in traces)
    found = [gradients_of(trace, step) for trace in traces]
    curves = [each.curves(arguments.layer and arguments.layer - 1) for each in found]
    tokens = traces[0].tokens[: max(len(each["log10_hidden"]) for each in curves)]
    for trace in traces:
        options.warn(notices(trace))
    results = list(zip(arguments.model, found, curves, strict=True))
    if arguments.json:
        entries = [
            {"name": name, "loss": gradients.loss, "target": gradients.target.label}
            | {key: curve.tolist() for key, curve in own.items()}
            for name, gradients, own in results
        ]
        options.print_json({"tokens": tokens, "loss_step": step + 1, "models": entries})
        return
    for name, gradients, own in results:
        _print(name, gradients, own)


def _print(name: str, gradients: Gradients, curves: dict[str, Array]) -> None:
    line = (
        f"{name}: loss {gradients.loss:.4g} at step {gradients.step + 1} ({gradients.target.kind})"
    )
    if gradients.probability is not None:
        line += f", P({quoted(str(gradients.target.label))}) = {percent(gradients.probability)}"
    print(line)
    rows = [
        [str(step + 1), visible(gradients.trace.tokens[step]), *(f"{v:.2f}" for v in values)]
        for step, values in enumerate(zip(*curves.values(), strict=True))
    ]
    options.print_table([["step", "token", *curves], *rows])
