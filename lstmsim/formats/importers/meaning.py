"""What an imported network's inputs and outputs stand for."""

from dataclasses import replace
from typing import get_args

import msgspec

from lstmsim.formats.importers import input_meaning, output_meaning
from lstmsim.formats.importers.findings import Findings
from lstmsim.formats.side_files import SideFiles
from lstmsim.model.about import About
from lstmsim.model.answers import with_classes
from lstmsim.model.model import Model
from lstmsim.model.readers import TokenIds
from lstmsim.model.summary import NoteKind, Summary
from lstmsim.nn.stack import Network
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr


def interpret(network: Network, findings: Findings, side: SideFiles) -> Model:
    """The model that a network makes with the side files that were given, or the file's own."""
    network, reader = input_meaning.choose_reader(network, findings, side)
    outputs = network.head.outputs if network.head else 0
    side = input_meaning.choose_scaling(reader, outputs, findings, side)
    reader = input_meaning.scaled_reader(reader, side)
    model = Model(network, reader, About(example=reader.example(findings.padding)))
    model = output_meaning.interpret(model, findings, side)
    padding = input_meaning.choose_padding(model, findings)
    if network.head and network.head.final_states:
        findings.note("final-states")
    if not network.head and findings.left_out:
        findings.note("no-prediction")
    summary = _summary(findings, input_meaning.masks_throughout(model, findings, padding))
    if not (network.head or ((head := summary.find("head")) and head.open)):
        summary = summary.confirmed()  # there is no prediction to change
    about = msgspec.structs.replace(model.about, padding=padding, summary=summary)
    return replace(model, about=about)


def with_side_files(model: Model, side: SideFiles) -> Model:
    """Add to a model whose structure is settled, such as one from lstmsim's own file."""
    reader = model.reader
    if side.vocabulary:
        if not isinstance(reader, TokenIds):
            raise InputError(
                tr("This model has its own way to read text, and takes no vocabulary.")
            )
        reader = input_meaning.text_reader(side.vocabulary, reader.size, Findings({}))
    reader = input_meaning.scaled_reader(reader, side)
    if (side.scaler or side.typed) and (summary := model.about.summary):
        model = model.with_about(summary=summary.with_given_scaling())
    if reader is not model.reader:
        about = msgspec.structs.replace(model.about, example=reader.example(model.about.mask_value))
        model = Model(model.network, reader, about)
    if side.output_scaler:
        model = output_meaning.with_output_scaling(model, side.output_scaler)
    return with_classes(model, side.classes) if side.classes else model


def _summary(findings: Findings, masks_throughout: bool) -> Summary:
    if findings.padding is not None:
        findings.note("padding", f"{findings.padding:g}")
    return Summary(
        findings.format,
        tuple(findings.layers),
        findings.embedding,
        findings.head,
        tuple(findings.left_out),
        tuple(findings.assumptions.values()),
        tuple(sorted(findings.notes, key=lambda note: get_args(NoteKind).index(note.kind))),
        findings.padding,
        also_skipped=tuple(findings.also_skipped),
        masks_throughout=masks_throughout,
    )
