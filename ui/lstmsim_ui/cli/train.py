"""`lstmsim train`: train one model on a task or on a file, exactly as the Train view would."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path
from typing import Any, get_args

from tqdm import tqdm

from lstmsim.cells import CELLS
from lstmsim.design import INITIALISATIONS, Design
from lstmsim.formats import catalogue, model_file
from lstmsim.formats.files import check_writable, naming
from lstmsim.model.readers.tokens import Unit
from lstmsim.nn.optimizers import OPTIMIZERS
from lstmsim.support.errors import InputError
from lstmsim.support.language import percent, tr
from lstmsim.tasks import TASKS
from lstmsim.tasks.next_token import NextToken
from lstmsim.training.race import Race
from lstmsim.training.report import check_not_diverged, report, sample
from lstmsim.training.request import OPTIONS, Keep, request
from lstmsim_ui.cli import options

SAMPLE_LENGTH = 200


def add_arguments(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True).add_argument
    source("--task", choices=TASKS, help="a built-in task")
    source(
        "--input", metavar="FILE", help="your own text, or a table; its first --column is forecast"
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="save the model here")
    parser.add_argument(
        "--keep", choices=get_args(Keep), help="which checkpoint (default: best, by held-out loss)"
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")

    models = parser.add_argument_group("the model")
    model = models.add_argument
    model("--from", dest="origin", metavar="MODEL", help="train this model further, not a new one")
    model("--cell", choices=CELLS, help=f"default: {Design().cell}")
    model(
        "--units", type=int, metavar="H", help="in each layer (default: 16; labels 32; a text 48)"
    )
    model("--layers", type=int, metavar="N", help="default: 1")
    model("--bidirectional", action="store_const", const=True, help="also read right to left")
    model("--initialisation", choices=INITIALISATIONS, help="default: pytorch; RNN: by its data")
    model("--gain", type=float, metavar="G", help="multiplies the first recurrent weights")
    memory = models.add_mutually_exclusive_group().add_argument
    memory(
        "--forget-bias",
        type=float,
        metavar="B",
        help="of the memory's gate (default: 3; 0 for a series)",
    )
    memory(
        "--chrono",
        type=int,
        metavar="T",
        help="memories of up to T steps (default: 300 for a text; 30 by words or lines)",
    )
    model("--activation", choices=("tanh", "relu"), help="default: tanh")

    recipe = parser.add_argument_group("training", "Each task has its own defaults.").add_argument
    recipe("--gap", type=int, metavar="G", help="steps from cue to answer, or a sequence's length")
    recipe("--batch", type=int, metavar="B", help="sequences in each update")
    recipe("--updates", type=int, metavar="N", help="how many updates to make")
    recipe("--optimizer", choices=OPTIMIZERS, help="default: adam")
    recipe("--learning-rate", type=float, metavar="R")
    recipe("--decay", action=BooleanOptionalAction, help="lower the rate to a twentieth by the end")
    recipe("--clip", type=float, metavar="C", help="the largest gradient norm; 0 for no clipping")
    recipe("--curriculum", action=BooleanOptionalAction, help="let the gap grow from 2")
    recipe("--truncate", type=int, metavar="K", help="backpropagate at most K steps")
    recipe("--seed", type=int, metavar="S", help="of the weights and the batches (default: 0)")
    recipe("--stop-when-solved", action="store_true", help="stop at 95%% accuracy")

    data = parser.add_argument_group("with --input").add_argument
    data("--label", metavar="COLUMN", help="of a table: learn this label of each --column text")
    data("--read", choices=get_args(Unit), help="a text (default: characters)")
    data("--lines", action="store_true", help="each line stands alone, as poems or names do")
    data("--carry", action=BooleanOptionalAction, help="keep a text's state between batches")
    data("--mark-weight", type=float, metavar="W", help="of punctuation and line ends in the loss")
    data("--temperature", type=float, metavar="T", help="of the text's sample (default: 0.7)")
    options.add_table_options(parser)


def run(arguments: Namespace) -> None:
    _refuse_early(arguments)
    given = {name: getattr(arguments, name, None) for name in OPTIONS}
    asked = request(
        arguments.task or Path(arguments.input),
        {name: value for name, value in given.items() if value is not None},
        catalogue.load(arguments.origin) if arguments.origin else None,
    )
    race = asked.race
    if asked.account:
        options.warn([f"{Path(arguments.input).name}: {asked.account}"])
    _train(race)
    model, result = asked.kept(), report(asked)
    if arguments.output and not result["diverged"]:
        _refuse_to_replace(arguments.output)  # the file may have appeared since the start
        model_file.save(model, arguments.output)
    if isinstance(race.task, NextToken):
        temperature, seed = race.settings.temperature, race.settings.recipe.seed
        start = race.task.excerpts(race.settings.recipe.gap)[0].text
        result["sample"] = sample(model, start, SAMPLE_LENGTH, temperature, seed)
    if arguments.json:
        options.print_json(result)
    else:
        print(_table(result))
    check_not_diverged(result)
    if result["kept_update"] == 0:
        options.warn([tr("No update lowered the held-out loss, so the model is kept as it was.")])


def _train(race: Race) -> None:
    tqdm.monitor_interval = 0  # its thread would outlive the bar
    total = race.settings.recipe.updates
    with tqdm(total=total, unit=" updates", leave=False, disable=None) as bar:
        while not race.finished:
            if race.advance():
                point = race.outcome().history.lanes[0].points[-1]
                bar.set_postfix(loss=point.loss, accuracy=point.accuracy, refresh=False)
            bar.update()


def _refuse_early(arguments: Namespace) -> None:
    """What would otherwise go wrong only after all the training."""
    output, source = arguments.output, arguments.input
    if output and (output.is_dir() or not output.parent.is_dir()):
        raise InputError(tr("{path} is not a file in an existing folder.", path=output))
    if output and source and output.resolve() == Path(source).resolve():
        raise InputError(tr("The model would overwrite {path}, its own data.", path=source))
    if output:
        _refuse_to_replace(output)


def _refuse_to_replace(path: Path) -> None:
    """Only an empty file, or a model that lstmsim saved, may give way to the new model."""
    with naming(path):
        check_writable(path)
        if path.exists() and not (path.is_file() and _is_replaceable(path)):
            raise InputError(
                tr("This file is not a model that lstmsim saved, so it stays. Choose another name.")
            )


def _is_replaceable(path: Path) -> bool:
    try:
        return path.stat().st_size == 0 or model_file.read(path) is not None
    except InputError:
        return False


def _table(result: dict[str, Any]) -> str:
    rows = (
        f"{name.replace('_', ' '):<22}{_shown(name, value)}"
        for name, value in result.items()
        if value is not None and value is not False
    )
    note = "Loss and accuracy are on the held-out data, which also picks the best checkpoint."
    if "error" in result:
        note += "\nThe errors are on the last fifth, which nothing was fitted to or picked by."
    return "\n".join([*rows, "", note])


def _shown(name: str, value: object) -> str:
    if isinstance(value, list):
        return ", ".join(_shown(name, each) for each in value)
    if isinstance(value, float):
        return percent(value) if name.endswith(("accuracy", "chance")) else f"{value:.4g}"
    return str(value)
