"""`lstmsim generate`: what a model adds to a sequence when it runs on its own answers."""

from argparse import ArgumentParser, Namespace

from lstmsim.model.generation import FORECAST_STEPS, WRITTEN_STEPS
from lstmsim.support.language import tr
from lstmsim_ui.cli import options
from lstmsim_ui.cli.inspect import notices


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--model", required=True, metavar="M", help=options.MODEL_HELP)
    options.add_sequence(parser, required=True)
    steps = f"how many to add (default: {WRITTEN_STEPS} tokens, or {FORECAST_STEPS} values,"
    steps += " or one whole answer of a model that reverses digits or forecasts several steps)"
    add("--steps", type=options.count, metavar="N", help=steps)
    heat = "0 takes the likeliest token, and above 1 is wilder (default: 1)"
    add("--temperature", type=float, default=1.0, metavar="T", help=heat)
    add("--seed", type=int, default=0, metavar="S", help="another gives another text (default: 0)")
    add("--json", action="store_true", help="print only what was added, as JSON")


def run(arguments: Namespace) -> None:
    model = options.open_model(arguments.model, arguments)
    text = options.given_text(arguments, model) or ""
    added = model.generate(text, arguments.steps, arguments.temperature, arguments.seed)
    options.warn(notices(model.run(text)))
    if isinstance(added, str):
        if arguments.json:
            options.print_json({"text": added})
        else:
            print(text + added)
        return
    if added.shape[1] < model.network.layers[0].inputs and len(added) > model.about.horizon:
        options.warn([tr("The inputs that the model does not forecast keep their last values.")])
    if arguments.json:
        options.print_json({"values": added.tolist()})
    else:
        rows = [[f"+{t}", *(f"{value:.6g}" for value in row)] for t, row in enumerate(added, 1)]
        options.print_table([["step", *(f"output {n + 1}" for n in range(added.shape[1]))], *rows])
