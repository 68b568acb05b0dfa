"""`lstmsim trace`: every gate and state at every step."""

from argparse import ArgumentParser, Namespace

from lstmsim import Trace
from lstmsim.inspection.outline import layer_titles
from lstmsim.model.readers.tokens import visible
from lstmsim.support.language import percent
from lstmsim_ui.cli import options
from lstmsim_ui.cli.inspect import notices


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--model", required=True, metavar="M", help=options.MODEL_HELP)
    options.add_sequence(parser, required=True)
    parser.add_argument(
        "--unit", type=options.count, default=1, metavar="U", help="the table's unit (default: 1)"
    )
    parser.add_argument("--json", action="store_true", help="print all units, as JSON")


def run(arguments: Namespace) -> None:
    model = options.open_model(arguments.model, arguments)
    trace = model.run(options.given_text(arguments, model) or "")
    options.warn(notices(trace))
    if arguments.json:
        options.print_json(trace.to_json())
        return
    options.check_range("--unit", arguments.unit, min(cell.units for cell in model.network.layers))
    outputs = [_prediction_text(trace, step) for step in range(len(trace))]
    for title, layer in zip(layer_titles(trace), trace.layers, strict=True):
        print(f"{title}: {layer.cell.title}, unit {arguments.unit} of {layer.cell.units}")
        names = [quantity.name for quantity in layer.cell.quantities]
        columns = [layer[name][:, arguments.unit - 1] for name in names]
        rows = [
            [str(step + 1), _token(trace, step), *(f"{c[step]:.3f}" for c in columns), output]
            for step, output in enumerate(outputs)
        ]
        options.print_table([["step", "token", *names, "prediction"], *rows])


def _token(trace: Trace, step: int) -> str:
    token = visible(trace.tokens[step])
    return f"{token} {trace.sequence.read_as[step]}" if step in trace.sequence.unknown else token


def _prediction_text(trace: Trace, step: int) -> str:
    prediction = trace.prediction(step)
    if isinstance(prediction, dict):
        best = max(prediction, key=prediction.__getitem__)
        return f"{visible(best)} {percent(prediction[best])}"
    return " ".join(f"{value:.4g}" for value in prediction[:4]) if prediction else "-"
