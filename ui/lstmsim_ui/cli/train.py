"""`lstmsim train`: train one model on a task or on a file, exactly as the Train view would."""

import json
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path
from typing import Any, TypeVar, get_args

import msgspec
from tqdm import tqdm

from lstmsim.cells import CELLS
from lstmsim.design import INITIALISATIONS, Design
from lstmsim.formats import model_file
from lstmsim.formats.files import naming
from lstmsim.formats.tables.options import TableOptions
from lstmsim.formats.tables.table import holds_table
from lstmsim.model.readers.tokens import Unit
from lstmsim.support.errors import InputError
from lstmsim.support.language import percent, tr
from lstmsim.tasks import TASKS
from lstmsim.tasks.next_token import NextToken
from lstmsim.tasks.own_data import OwnData
from lstmsim.tasks.series import Series
from lstmsim.training.loop import Score
from lstmsim.training.optimizers import OPTIMIZERS
from lstmsim.training.race import Race, RaceSettings, usual_design
from lstmsim.training.sampling import sample
from lstmsim_ui.cli import options

Settings = TypeVar("Settings", bound=msgspec.Struct)

SAMPLE_LENGTH = 200


def add_arguments(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True).add_argument
    source("--task", choices=TASKS, help="a built-in task")
    source(
        "--input", metavar="FILE", help="your own text, or a table; its first --column is forecast"
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="save the model here")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")

    models = parser.add_argument_group("the model")
    model = models.add_argument
    model("--cell", choices=CELLS, default=Design().cell, help="default: %(default)s")
    model("--units", type=int, metavar="H", help="in each layer (default: 16; 48 for a text)")
    model("--layers", type=int, metavar="N", help="default: 1")
    model("--bidirectional", action="store_const", const=True, help="also read right to left")
    model("--initialisation", choices=INITIALISATIONS, help="default: pytorch; RNN: orthogonal")
    model("--gain", type=float, metavar="G", help="multiplies the first recurrent weights")
    memory = models.add_mutually_exclusive_group().add_argument
    memory(
        "--forget-bias",
        type=float,
        metavar="B",
        help="of the memory's gate (default: 3; 0 for a table)",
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
    data("--read", dest="unit", choices=get_args(Unit), help="a text (default: characters)")
    data("--lines", action="store_true", help="each line stands alone, as poems or names do")
    data("--carry", action=BooleanOptionalAction, help="keep a text's state between batches")
    data("--mark-weight", type=float, metavar="W", help="of punctuation and line ends in the loss")
    data("--temperature", type=float, metavar="T", help="of the text's sample (default: 0.7)")
    options.add_table_options(parser)


def run(arguments: Namespace) -> None:
    data = _data(arguments)
    _refuse_early(arguments, data)
    race = _race(arguments, data)
    if isinstance(race.task, Series):
        options.warn([f"{Path(arguments.input).name}: {race.task.account}"])
    tqdm.monitor_interval = 0  # its thread would outlive the bar
    with tqdm(
        total=race.settings.recipe.updates, unit=" updates", leave=False, disable=None
    ) as bar:
        while not race.finished:
            if race.advance():
                point = race.outcome().history.lanes[0].points[-1]
                bar.set_postfix(loss=point.loss, accuracy=point.accuracy, refresh=False)
            bar.update()
    result = _result(race)
    if arguments.output and not result["diverged"]:
        _refuse_to_replace(arguments.output)  # the file may have appeared since the start
        model_file.save(race.outcome().models[-1][0], arguments.output)
    print(json.dumps(result, allow_nan=False) if arguments.json else _table(result))
    if result["diverged"]:
        raise InputError(
            tr(
                "Training diverged after update {update}, so no model was saved. "
                "Lower the learning rate, or clip the gradient.",
                update=result["updates"],
            )
        )


def _refuse_early(arguments: Namespace, data: OwnData | None) -> None:
    """What would otherwise go wrong only after all the training."""
    output, source = arguments.output, arguments.input
    if output and (output.is_dir() or not output.parent.is_dir()):
        raise InputError(tr("{path} is not a file in an existing folder.", path=output))
    if output and source and output.resolve() == Path(source).resolve():
        raise InputError(tr("The model would overwrite {path}, its own data.", path=source))
    if output:
        _refuse_to_replace(output)
    if not source and arguments.unit:
        raise InputError(tr("{option} needs --input.", option="--read"))
    text = data and not data.is_table
    if not text and (arguments.lines or arguments.carry or arguments.mark_weight is not None):
        raise InputError(tr("--lines, --carry and --mark-weight need a text as --input."))
    if arguments.lines and arguments.carry:
        raise InputError(tr("With --lines each line starts anew, so there is no state to carry."))


def _refuse_to_replace(path: Path) -> None:
    """Only an empty file, or a model that lstmsim saved, may give way to the new model."""
    with naming(path):
        if path.exists() and not (path.is_file() and _is_replaceable(path)):
            raise InputError(
                tr("This file is not a model that lstmsim saved, so it stays. Choose another name.")
            )


def _is_replaceable(path: Path) -> bool:
    try:
        return path.stat().st_size == 0 or model_file.read(path) is not None
    except InputError:
        return False


def _data(arguments: Namespace) -> OwnData | None:
    has_table_options = options.table_options(arguments) != TableOptions()
    if not arguments.input:
        return None
    data = _changed(OwnData(arguments.input), arguments)
    said_to_be_text = arguments.unit or arguments.lines
    if has_table_options or (not said_to_be_text and holds_table(Path(data.path))):
        try:
            return data.as_table()
        except InputError as error:
            advice = tr("To learn the file as plain text, give --read characters.")
            raise InputError(f"{error} {advice}") from error
    return data


def _race(arguments: Namespace, data: OwnData | None) -> Race:
    design = _changed(usual_design(arguments.cell, data), arguments)
    if arguments.forget_bias is not None:
        design = msgspec.structs.replace(design, chrono=0)
    task = data.task() if data else TASKS[arguments.task]
    name = RaceSettings().task if data else task.name
    settings = RaceSettings(name, data, (design,), _changed(task.recipe, arguments))
    return Race(task, _changed(settings, arguments))


def _changed(defaults: Settings, arguments: Namespace) -> Settings:
    """The defaults, with each field replaced by the option of its name where one was given."""
    given = {
        field: tuple(value) if isinstance(value, list) else value
        for field in defaults.__struct_fields__
        if (value := getattr(arguments, field, None)) is not None
    }
    return type(defaults)(**msgspec.structs.asdict(defaults) | given)


def _result(race: Race) -> dict[str, Any]:
    task, recipe, outcome = race.task, race.settings.recipe, race.outcome()
    model, lane = outcome.models[-1][0], outcome.history.lanes[0]
    result = {
        "task": task.name,
        "cell": race.settings.racers[0].cell,
        "parameters": model.network.parameter_count(),
        "updates": lane.points[-1].update,
        "seconds": outcome.history.seconds,
        "loss": lane.points[-1].loss,
        "accuracy": lane.points[-1].accuracy,
        "chance": outcome.history.chance,
        "solved_at": lane.solved_at,
        "diverged": lane.diverged,
    }
    if isinstance(task, Series):
        forecast = task.forecast(model, recipe.gap)
        result |= {"error": forecast.error, "repeating_error": forecast.repeating_error}
    if isinstance(task, NextToken):
        score = Score(lane.points[-1].loss, lane.points[-1].accuracy)
        result |= {"bits": score.bits, "perplexity": score.perplexity}
        start, temperature = task.example(recipe.gap), race.settings.temperature
        result["sample"] = sample(model, start, SAMPLE_LENGTH, temperature, recipe.seed)
    return result


def _table(result: dict[str, Any]) -> str:
    shown = {
        name: f"{value:.4g}" if isinstance(value, float) else value
        for name, value in result.items()
        if value is not None and value is not False
    } | {name: percent(result[name]) for name in ("accuracy", "chance")}
    return "\n".join(f"{name.replace('_', ' '):<17}{value}" for name, value in shown.items())
