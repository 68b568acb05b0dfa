"""What an imported network's inputs and outputs stand for."""

import re
from dataclasses import replace
from typing import get_args

import msgspec
import numpy as np

from lstmsim.formats import vocabulary_file
from lstmsim.formats.importers.findings import Findings
from lstmsim.formats.model_file import check_weights
from lstmsim.formats.vocabulary_file import Listing
from lstmsim.model.model import About, Goal, Model
from lstmsim.model.readers import Numbers, Reader, TokenIds, Vocabulary
from lstmsim.model.readers.examples import example_for
from lstmsim.model.readers.tokens import Unit
from lstmsim.model.readers.words import UNKNOWN
from lstmsim.model.summary import NoteKind, Summary
from lstmsim.network.head import Head
from lstmsim.network.network import Network
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr

_UNKNOWN = re.compile(r"(<|\[|_+|xx)?(unk|oov)(>|\]|_*)|[<\[]unknown[>\]]", re.IGNORECASE)


def interpret(network: Network, findings: Findings, given: Listing | None) -> Model:
    """The model that a network makes with the vocabulary that was given, or the file's own."""
    size = network.layers[0].inputs if network.embedding is None else len(network.embedding)
    if given and network.embedding is None and given.size != size:
        raise InputError(
            tr(
                "This model has no embedding, so it cannot take a vocabulary of {count:,} tokens.",
                count=given.size,
            )
        )
    tokens = given.tokens(size) if given else _own_tokens(network, size, findings)
    reader: Reader = Numbers(size) if network.embedding is None else TokenIds(size)
    if findings.scaling:
        reader = Numbers(size, tuple(findings.scaling[0]), tuple(findings.scaling[1]))
    may_be_one_hot = tokens and network.embedding is None
    if may_be_one_hot and findings.assume("input", ("one-hot", "numbers")) == "one-hot":
        check_weights(size * size, tr("one-hot input"))
        network = replace(network, embedding=np.eye(size, dtype=np.float32))
    if tokens and network.embedding is not None:
        reader = _vocabulary(tokens, findings)

    goal: Goal | None = None
    if network.head:
        head, goal = _output(network.head, network, findings)
        network = replace(network, head=head)
        if head.final_states:
            findings.note("final-states")
    elif findings.left_out:
        findings.note("no-prediction")
    example = example_for(reader, findings.padding)
    return Model(network, reader, About(goal=goal, example=example, summary=_summary(findings)))


def with_vocabulary(model: Model, listing: Listing) -> Model:
    """Name the token ids of a model that was saved without their names."""
    if not isinstance(model.reader, TokenIds):
        raise InputError(tr("This model has its own way to read text, and takes no vocabulary."))
    reader = _vocabulary(listing.tokens(model.reader.size), Findings({}))
    example = example_for(reader, model.mask_value)
    return Model(model.network, reader, msgspec.structs.replace(model.about, example=example))


def _own_tokens(network: Network, size: int, findings: Findings) -> list[str | None] | None:
    """The tokens of a vocabulary in the file that fits."""
    listings = [found for held in findings.vocabularies for found in vocabulary_file.within(held)]
    exact = [listing for listing in listings if listing.size == size]
    try:
        if exact or (listings and network.embedding is not None):
            return vocabulary_file.one_of(exact or listings).tokens(size)
    except InputError as error:
        findings.note("unused-vocabulary", str(error))
    return None


def _vocabulary(tokens: list[str | None], findings: Findings) -> Vocabulary:
    named = [token for token in tokens if token is not None]
    if len(named) < len(tokens):
        findings.note("unnamed-tokens", f"{len(tokens) - len(named):,}")
    long = [token for token in named if len(token) > 1 and not re.fullmatch(r"[<\[].*[>\]]", token)]
    spelled = len(long) <= len(named) // 20
    units: tuple[Unit, Unit] = ("characters", "words") if spelled else ("words", "characters")
    unit = findings.assume("tokens", units)
    filled = tuple(f"<id {row}>" if token is None else token for row, token in enumerate(tokens))
    return Vocabulary(filled, unit, next(filter(_UNKNOWN.fullmatch, named), UNKNOWN))


def _output(head: Head, network: Network, findings: Findings) -> tuple[Head, Goal | None]:
    """Models often leave their softmax or sigmoid to the loss, so a linear head may have one."""
    linear, softmax = head.activation == "linear", head.activation == "softmax"
    reads_tokens = network.embedding is not None
    fits_tokens = network.embedding is not None and head.outputs == len(network.embedding)
    possible = {
        "next-token": fits_tokens and (linear or softmax),
        "numbers": not softmax,
        "next-value": not (softmax or reads_tokens) and head.outputs <= network.layers[0].inputs,
        "classes": softmax or (linear and head.outputs > 1),
        "probabilities": linear,
    }
    match findings.assume("output", [option for option in possible if possible[option]]):
        case "next-token":
            return replace(head, activation="softmax"), "next-token"
        case "next-value":
            return head, "next-value"
        case "classes":
            return replace(head, activation="softmax"), None
        case "probabilities":
            return replace(head, activation="sigmoid"), None
    return head, None


def _summary(findings: Findings) -> Summary:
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
    )
