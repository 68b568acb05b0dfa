"""`lstmsim inspect`: what a model's file holds, what was assumed, and its layers' health."""

from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from pathlib import Path

from lstmsim import InputError, Model, Trace, save
from lstmsim.formats import catalogue, side_files
from lstmsim.inspection import cross_check, health, outline, scaling
from lstmsim.inspection.outline import layer_titles
from lstmsim.model.padding import folds
from lstmsim.model.readers import Numbers
from lstmsim.session import model_bundle
from lstmsim.session.opened import Opened
from lstmsim.support.language import listed, tr
from lstmsim_ui.cli import options


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = (
        "To change an assumption or scale the input, here or in any other command, add it to the "
        "file's name: --model rnn.pt:activation=relu,offset=20,scale=150"
    )
    parser.add_argument("--model", required=True, metavar="M", help=options.MODEL_HELP)
    options.add_sequence(parser, required=False)
    parser.add_argument("--scale", choices=scaling.METHODS, help="fit a scaling to the sequence")
    parser.add_argument(
        "--check",
        metavar="OUTPUT",
        help="compare with what your framework printed for the sequence",
    )
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="save the model with all these choices"
    )
    parser.add_argument("--json", action="store_true", help="print each unit's health, as JSON")


def run(arguments: Namespace) -> None:
    model = options.open_model(arguments.model, arguments)
    text = options.given_text(arguments, model)
    if arguments.scale:
        if text is None:
            raise InputError(tr("{option} needs --text or --input.", option="--scale"))
        model = Opened(model).fitted(text, arguments.scale).model
    trace = model.run(model.examples[0].text if text is None else text)
    verdict = [] if arguments.check is None else _cross_check(model, text, arguments)
    checks = health.check(trace)
    if arguments.output:
        _save(model, arguments)
    if arguments.json:
        layers = [{"reach": found.reach, **found.columns()} for found in checks]
        summary, warning = model.about.summary, scaling.warning(trace)
        checked = {"check": verdict} if verdict else {}
        network = {"parameters": model.network.parameter_count(), "layers": layers}
        options.print_json({"summary": summary, "warning": warning} | network | checked)
        return
    for title, lines in _sections(trace).items():
        _print_section(title, lines)
    if model_bundle.is_file(arguments.model):
        offers = side_files.beside(catalogue.split_name(arguments.model)[0], model)
        _print_section(tr("Found beside the model"), [f"--{role} {file}" for role, file in offers])
    steps = tr("{count:,} steps", count=len(trace)) if text else tr("its example")
    for title, found in zip(layer_titles(trace), checks, strict=True):
        heading = tr("{layer}: health on {sequence}", layer=title, sequence=steps)
        _print_section(heading, [*found.saturation_lines(), *found.findings()])
    _print_section(tr("Check against my model"), verdict)


def notices(trace: Trace) -> list[str]:
    """What the user of another command must know of a run, for standard error."""
    summary, lines = trace.model.about.summary, []
    if summary and summary.left_out:
        lines.append(tr("Left out: {parts}.", parts=listed(summary.left_out)))
    assumed = summary.assumptions if summary else ()
    if closed := [each for each in assumed if each not in trace.model.about.open_questions]:
        answers = ", ".join(f"{each.topic}={each.answer}" for each in closed)
        lines.append(tr("Assumed: {answers}. See `lstmsim inspect`.", answers=answers))
    return [_printable(line) for line in (*lines, *_cautions(trace))]


def _cross_check(model: Model, text: str | None, arguments: Namespace) -> list[str]:
    if text is None:
        raise InputError(tr("{option} needs --text or --input.", option="--check"))
    summary = model.about.summary
    if summary is None or summary.settled or arguments.scale:
        return cross_check.check(model, text, arguments.check).lines()
    path, given = catalogue.split_name(options.full_name(arguments.model, arguments))

    def reopen(answers: Mapping[str, str]) -> Model:
        return options.started(catalogue.opened_with(path, answers), arguments)

    verdict = cross_check.check(model, text, arguments.check, reopen, given)
    names = (catalogue.join_name(path, remedy.options) for remedy in verdict.remedies[:1])
    return [*verdict.lines(), *(f"--model {name}" for name in names)]


def _save(model: Model, arguments: Namespace) -> None:
    if arguments.output.suffix != ".safetensors":
        raise InputError(tr("A saved model's name must end in .safetensors."))
    source = (
        catalogue.split_name(arguments.model)[0] if model_bundle.is_file(arguments.model) else None
    )
    if source and arguments.output.exists() and arguments.output.samefile(source):
        raise InputError(tr("That would replace the original file. Choose another name."))
    save(model, arguments.output)


def _sections(trace: Trace) -> dict[str, list[str]]:
    model, summary = trace.model, trace.model.about.summary
    found = tr("Found in the {format} file", format=summary.format) if summary else tr("Parts")
    sections = {found: [f"{name}: {what}" for name, what in outline.parts(model)]}
    if isinstance(reader := model.reader, Numbers) and reader.is_scaled:
        values = catalogue.scaling_options(reader.offset, reader.scale)
        sections[tr("Scaling of the input")] = [",".join(map("=".join, values.items()))]
    if summary:
        sections[tr("Left out")] = [listed(summary.left_out, 12)] if summary.left_out else []
        sections[tr("Assumed, as the file does not say")] = [
            f"{each.question}: {each.label(each.answer)}  ({each.topic}={'|'.join(each.options)})"
            for each in summary.assumptions
        ]
    return sections | {tr("Good to know"): _cautions(trace)}


def _cautions(trace: Trace) -> list[str]:
    summary, warning = trace.model.about.summary, scaling.warning(trace)
    hidden = [fold.explanation for fold in folds(trace)]
    asked = summary.warning() if summary and trace.model.about.open_questions else ""
    return [*map(str, summary.notes if summary else ()), *hidden, *filter(None, [warning, asked])]


def _print_section(title: str, lines: list[str]) -> None:
    if lines:
        print(_printable(title), *(f"  {_printable(line)}" for line in lines), "", sep="\n")


def _printable(line: str) -> str:
    """Names come from the file, and must not send commands to the terminal."""
    return "".join(sign if sign.isprintable() else "?" for sign in line)
