"""`lstmsim train`: train one model on a task or on a file, exactly as the Train view would."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from lstmsim.cells import CellName
from lstmsim.design import Design
from lstmsim.formats import catalogue, model_file
from lstmsim.formats.files import check_writable, naming
from lstmsim.leads.train import caveat
from lstmsim.support.errors import InputError, flag
from lstmsim.support.language import percent, tr
from lstmsim.support.options import Option, options_of
from lstmsim.tasks import TASKS
from lstmsim.tasks.confusion import Confusion
from lstmsim.tasks.genres import GENRES
from lstmsim.tasks.next_token import NextToken
from lstmsim.tasks.origin import RATE
from lstmsim.tasks.own_data import OwnData
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.probe import sample
from lstmsim.training.race import Race
from lstmsim.training.race_settings import RaceSettings, usual_design
from lstmsim.training.report import Spread, kept, numbers_in, report
from lstmsim.training.request import ARGUMENTS, OPTIONS, request
from lstmsim.training.sweep import SweepSettings
from lstmsim_ui.cli import options

SAMPLE_LENGTH = 200
ON_VALIDATION = (
    "Loss and accuracy are on the validation data, which also picks the best checkpoint."
)
ON_TEST = (
    "Loss and last loss are on the validation data, which picks the best checkpoint.\n"
    "The other scores are on the test, which nothing was fitted to or picked by."
)
SAME_FOR_ALL_SEEDS = ("task", "cell", "parameters", "held_out", "look_back", "horizon")
NOT_AVERAGED = (*SAME_FOR_ALL_SEEDS, "seed", "updates", "linear_order", "diverged")
BY_CLASS = ("classes", "counts", "confusion", "recall", "too_few")
GROUPS = {"the model": Design, "training": Recipe, "the run": RaceSettings, "your file": OwnData}


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = (
        "A default can depend on the task or on what --input holds: a series, labels (labelled "
        "texts), running text by characters or by words, or lines."
    )
    source = parser.add_mutually_exclusive_group(required=True).add_argument
    source("--task", choices=TASKS, help="a built-in task")
    source("--input", type=Path, metavar="FILE", help="your own text or table")
    add = parser.add_argument
    add("--from", dest="origin", metavar="MODEL", help=f"train it further, at a rate of {RATE}")
    add("-o", "--output", type=Path, metavar="FILE", help="save the model here")
    add("--json", action="store_true", help="print the result as JSON")
    add("--seeds", type=int, metavar="N", help="make N runs, from --seed on; -o saves the first")
    for title, owner in GROUPS.items():
        add = parser.add_argument_group(title).add_argument
        for name, option in options_of(owner).items():
            zero = f" 0 means {option.zero}." if option.zero else ""
            default = f" (default: {_defaults(name)})" if owner is not OwnData else ""
            summary = (option.help + zero + default).replace("%", "%%")
            add(flag(ARGUMENTS[name]), dest=name, help=summary, **argument_kind(option))
    options.add_table_options(parser)


def argument_kind(option: Option) -> dict[str, Any]:
    if option.range:
        return {"type": float, "metavar": "X"} if option.decimals else {"type": int, "metavar": "N"}
    if option.choices:
        return {"choices": option.choices}
    return {"metavar": option.typed} if option.typed else {"action": BooleanOptionalAction}


def _defaults(name: str, cell: CellName = "lstm") -> str:
    """The commonest value first, as in "16; labels: 32; characters: 128; words, lines: 48"."""
    rows = [(case, None, task.recipe) for case, task in TASKS.items()]
    cases = defaultdict[str, list[str]](list)
    for case, genre, recipe in (*rows, *((g, g, each.recipe) for g, each in GENRES.items())):
        settings = RaceSettings(racers=(usual_design(cell, genre),), recipe=recipe)
        is_fitted = genre and name in GENRES[genre].fitted
        value = "by the data" if is_fitted else _shown(name, settings.option_values()[name])
        cases[value].append(case)
    usual = max(cases, key=lambda value: len(cases[value]))
    others = [f"{', '.join(cases[value])}: {value}" for value in cases if value != usual]
    if name == "initialisation" and cell != "rnn":
        others.append(f"for an RNN, {_defaults(name, 'rnn')}")
    return "; ".join([usual, *others])


def run(arguments: Namespace) -> None:
    _check_output(arguments.output, arguments.input)  # or all the training would be in vain
    seeds = 1 if arguments.seeds is None else arguments.seeds
    options_of(SweepSettings)["seeds"].check("--seeds", seeds)
    given = {name: value for name in OPTIONS if (value := getattr(arguments, name)) is not None}
    origin = catalogue.load(arguments.origin) if arguments.origin else None
    race, account = asked = request(arguments.task or arguments.input, given, origin)
    if account:
        options.warn([f"{arguments.input.name}: {account}"])
    if warning := race.task.gap_warning(race.settings.recipe.gap):
        options.warn([warning])
    result, settings = _run(race), race.settings
    if arguments.output and not result["diverged"]:
        _check_output(arguments.output, arguments.input)  # a file may have appeared there since
        model_file.save(kept(race), arguments.output)
    runs = [result, *(_run(Race(race.task, settings.with_next_seed(n))) for n in range(1, seeds))]
    if arguments.json:
        options.print_json(result | {"runs": runs} if arguments.seeds else result)
    else:
        text = _runs_text(runs) if seeds > 1 else report_text(result)
        print(text, ON_TEST if settings.data else ON_VALIDATION, sep="\n\n")
    asked.check_not_diverged()
    if result["kept_update"] == 0:
        options.warn([tr("No update lowered the validation loss, so the model is kept as it was.")])


def _run(race: Race) -> dict[str, Any]:
    _train(race)
    settings, seed = race.settings, race.settings.recipe.seed
    result = report(race) | {"seed": seed}
    if isinstance(race.task, NextToken):
        start = race.task.excerpts(settings.recipe.gap)[0].text
        result["sample"] = sample(kept(race), start, SAMPLE_LENGTH, settings.temperature, seed)
    return result


def _train(race: Race) -> None:
    tqdm.monitor_interval = 0  # its thread would outlive the bar
    total = race.settings.recipe.updates
    with tqdm(total=total, unit=" updates", leave=False, disable=None) as bar:
        while not race.finished:
            if race.advance():
                point = race.outcome().history.lanes[0].points[-1]
                accuracy = {} if point.accuracy is None else {"accuracy": point.accuracy}
                bar.set_postfix({"loss": point.loss} | accuracy, refresh=False)
            bar.update()


def _check_output(output: Path | None, source: Path | None) -> None:
    """Only an empty file, or a model that lstmsim saved, may give way to the new model."""
    if output is None:
        return
    if output.is_dir() or not output.parent.is_dir():
        raise InputError(tr("{path} is not a file in an existing folder.", path=output))
    if source and output.resolve() == source.resolve():
        raise InputError(tr("The model would overwrite {path}, its own data.", path=source))
    if output.suffix.lower() in (".lstmsim", ".toml"):
        raise InputError(tr("That ending is for experiments or lessons. End it in .safetensors."))
    with naming(output):
        check_writable(output)
        if output.exists() and not _is_replaceable(output):
            raise InputError(
                tr("This file is not a model that lstmsim saved, so it stays. Choose another name.")
            )


def _is_replaceable(path: Path) -> bool:
    try:
        return path.is_file() and (path.stat().st_size == 0 or model_file.read(path) is not None)
    except InputError:
        return False


def report_text(result: dict[str, Any]) -> str:
    rows = [
        f"{name.replace('_', ' '):<22}{_shown(name, value)}"
        for name, value in result.items()
        if value is not None and value is not False and name not in BY_CLASS
    ]
    if "confusion" not in result:
        return "\n".join(rows)
    confusion = Confusion(tuple(result["classes"]), np.array(result["confusion"]))
    if confusion.is_uneven:
        rows.sort(key=lambda row: not row.startswith("balanced"))
    recall = ["-" if each is None else percent(each) for each in confusion.recall]
    said = {
        f"says {name}": each
        for name, each in zip(confusion.classes, confusion.counts.T, strict=True)
    }
    columns = {"true class": confusion.classes, **said, "recall": recall, **result["counts"]}
    table = [[*columns], *([*map(str, row)] for row in zip(*columns.values(), strict=True))]
    return "\n".join([*rows, "", options.table_text(table), caveat(confusion)]).rstrip()


def _runs_text(runs: list[dict[str, Any]]) -> str:
    numbers = [numbers_in(each) for each in runs]
    table = [["", "mean", "deviation", "median", "min", "max", "runs"]]
    for name in runs[0]:
        if name not in NOT_AVERAGED and (found := Spread.of(each.get(name) for each in numbers)):
            values = found.mean, found.deviation, found.median, found.min, found.max, found.runs
            table.append([name.replace("_", " ").ljust(20), *(_shown(name, v) for v in values)])
    facts = {name: runs[0].get(name) for name in SAME_FOR_ALL_SEEDS}
    facts["seeds"] = [each["seed"] for each in runs]
    facts["diverged_seeds"] = [each["seed"] for each in runs if each["diverged"]] or None
    note = "The deviation is the standard deviation, with n - 1."
    if "confusion" in runs[0]:
        note += " " + caveat(Confusion(tuple(runs[0]["classes"]), np.array(runs[0]["confusion"])))
    return "\n\n".join([report_text(facts), options.table_text(table), note.rstrip()])


def _shown(name: str, value: object) -> str:
    if value is None and name not in OPTIONS:
        return "-"
    if isinstance(value, list):
        return ", ".join(_shown(name, each) for each in value)
    if isinstance(value, float):
        return percent(value) if name.endswith(("accuracy", "chance")) else f"{value:.4g}"
    return ("on" if value else "off") if isinstance(value, bool) and name in OPTIONS else str(value)
