"""What an imported network reads: words, characters or numbers, and how many of them."""

import re
from dataclasses import replace
from typing import Literal

import numpy as np

from lstmsim.formats import vocabulary_file
from lstmsim.formats.importers.findings import Findings
from lstmsim.formats.model_file import check_weights
from lstmsim.formats.side_files import SideFiles
from lstmsim.formats.vocabulary_file import UNKNOWN_TOKEN, Listing
from lstmsim.model.answers import class_count
from lstmsim.model.model import Model
from lstmsim.model.padding import Padding, Side
from lstmsim.model.readers import Numbers, Reader, TokenIds, Vocabulary
from lstmsim.model.readers.keras_text import Cutter, KerasVocabulary, TextVectorization, Tokenizer
from lstmsim.model.readers.tokens import Unit
from lstmsim.model.readers.words import UNKNOWN
from lstmsim.model.summary import GIVEN, NONE
from lstmsim.nn.operations import MaxOverTime, MeanOverTime
from lstmsim.nn.stack import Network
from lstmsim.support import limits
from lstmsim.support.errors import InputError
from lstmsim.support.language import listed, quoted, tr

_PADDING_TOKEN = re.compile(r"(<|\[|_+|xx)pad(ding)?(>|\]|_*)|PAD|<id 0>|", re.IGNORECASE)
FIRST_LAYER_MASKS = [3, 16]
"""From this version of Keras, a recurrent layer does not pass its mask on."""
_SIDES: tuple[Side, Side] = ("front", "back")


def choose_reader(network: Network, findings: Findings, side: SideFiles) -> tuple[Network, Reader]:
    """The network gains an embedding if it reads tokens as one-hot vectors."""
    size = network.layers[0].inputs if network.embedding is None else len(network.embedding)
    if side.vocabulary and network.embedding is None and side.vocabulary.size != size:
        if findings.has_note("fed-from-left-out"):
            raise InputError(
                tr(
                    "lstmsim cannot run what stands in front of this model's recurrent layer, so "
                    "it cannot read text. Open it without a vocabulary. Left out: {parts}.",
                    parts=listed(findings.left_out),
                )
            )
        raise InputError(
            tr(
                "This model has no embedding, so it cannot take a vocabulary of {count:,} tokens.",
                count=side.vocabulary.size,
            )
        )
    listing = side.vocabulary or findings.vocabulary or _own_listing(network, size, findings)
    if side.vocabulary and (own := findings.vocabulary):  # its layer still cuts the text
        listing = replace(own, by_id=side.vocabulary.by_id)
    may_be_one_hot = listing and network.embedding is None
    if may_be_one_hot and findings.assume("input", ("one-hot", "numbers"), sure=True) == "one-hot":
        check_weights(size * size, tr("one-hot input"))
        network = replace(network, embedding=np.eye(size, dtype=np.float32))
    reader: Reader = Numbers(size) if network.embedding is None else TokenIds(size)
    if listing and network.embedding is not None:
        reader = text_reader(listing, size, findings)
    return network, reader


def choose_scaling(reader: Reader, outputs: int, findings: Findings, side: SideFiles) -> SideFiles:
    """The side files, with the checkpoint's own scalers where the user gave none."""
    if not isinstance(reader, Numbers):
        return side
    own = findings.settings.scalers(reader.width, outputs)
    given = [GIVEN] * bool(side.scaler or side.typed)
    options = [*given, *[NONE] * findings.is_live, *own, NONE]
    answer = findings.assume("scaling", options, sure=bool(given))
    if answer == GIVEN:
        return side
    scaler, output_scaler = own.get(answer, (None, None))
    return replace(
        side, scaler=scaler, typed=None, output_scaler=side.output_scaler or output_scaler
    )


def scaled_reader(reader: Reader, side: SideFiles) -> Reader:
    """Typed values overrule a scaler's, and keep its names for the columns."""
    for scaler in filter(None, (side.scaler, side.typed)):
        reader = reader.scaled(scaler)
    return reader


def _own_listing(network: Network, size: int, findings: Findings) -> Listing | None:
    """A vocabulary in the file that fits."""
    listings = [found for held in findings.extras for found in vocabulary_file.within(held)]
    exact = [listing for listing in listings if listing.size == size]
    try:
        if exact or (listings and network.embedding is not None):
            listing = vocabulary_file.one_of(exact or listings)
            listing.tokens(size)
            return listing
    except InputError as error:
        findings.note("unused-vocabulary", str(error))
    return None


def text_reader(listing: Listing, rows: int, findings: Findings) -> Vocabulary:
    tokens = listing.tokens(rows)
    named = [token for token in tokens if token is not None]
    if unnamed := tokens[bool(listing.cutter) :].count(None):  # Keras keeps row 0 for padding
        findings.note("unnamed-tokens", f"{unnamed:,}")
    filled = tuple(f"<id {row}>" if token is None else token for row, token in enumerate(tokens))
    cutting = listing.cutter if listing.cutter_is_known else _cutting(named, listing, findings)
    if isinstance(cutting, Tokenizer | TextVectorization):
        unit: Unit = "characters" if cutting.char_level else "words"
        return KerasVocabulary(filled, unit, listing.unknown or UNKNOWN, cutting)
    unknown = next(filter(UNKNOWN_TOKEN.fullmatch, named), UNKNOWN)
    return Vocabulary(filled, cutting or "words", unknown)


def _cutting(tokens: list[str], listing: Listing, findings: Findings) -> Unit | Cutter:
    ways: dict[str, Unit | Cutter] = {"words": "words", "characters": "characters"}
    if listing.cutter:
        ways = {"keras": listing.cutter} | ways
    long = [t for t in tokens if len(t) > 1 and not re.fullmatch(r"[<\[].*[>\]]", t)]
    if len(long) <= len(tokens) // 20:
        ways = {"characters": "characters", **ways}
    return ways[findings.assume("tokens", list(ways), sure=next(iter(ways)) != "keras")]


def choose_padding(model: Model, findings: Findings) -> Padding | None:
    """Where the file fixes the length, as `pad_sequences` does it by default."""
    reads_tokens = model.network.embedding is not None
    length = findings.length if findings.padding_side else _length(model, findings)
    if not length:
        return None
    each_step = findings.answers_each_step
    each_step = model.predicts_tokens if each_step is None else each_step
    token = _padding_token(model.reader)
    masked = _masked_levels(model, findings) if findings.padding == (token or 0) else 0
    side: Side | Literal["none"]
    if masked is None:
        findings.asked.add("padding")  # any side gives the same answer
        side = "none"
    elif findings.padding_side:
        side = findings.padding_side
    else:
        # Where id 0 is a word, or the steps are numbers, zeros would be made-up input.
        # An ONNX model that answers at every step has the length of its exporter's example.
        as_it_is = token is None or (each_step and findings.format == "ONNX")
        sure = not reads_tokens or length == 1
        side = findings.assume(
            "padding", ("none", *_SIDES) if as_it_is else (*_SIDES, "none"), sure
        )
    if masked and side == "back" and len(model.network.levels[masked - 1]) == 1:
        # One direction alone repeats its last state over the padding. No maximum changes by that.
        if (mask := findings.assumptions.get("mask")) and mask.answer == "first-layer":
            raise InputError(
                tr(
                    "lstmsim cannot run padding at the back that only the first layer skips, as "
                    "in Keras 3.16. To skip it in every layer, add :mask=all-layers to the name."
                )
            )
        side = "none"
    cut = findings.padding_side or findings.assume(
        "cut", _SIDES, not reads_tokens or model.predicts_tokens
    )
    return Padding(length, side, cut, token or 0, masked or 0, each_step)


def _length(model: Model, findings: Findings) -> int | None:
    typed = str(findings.wanted.get("length", "any")).strip()
    if typed != "any" and not (
        re.fullmatch(r"[1-9]\d{0,8}", typed) and int(typed) <= limits.MAX_TOKENS
    ):
        raise InputError(
            tr(
                "The length is a whole number from 1 to {limit:,}, not {typed}.",
                limit=limits.MAX_TOKENS,
                typed=quoted(typed),
            )
        )
    network, own = model.network, str(findings.length or "")
    reads_tokens = network.embedding is not None
    # A model that is handed its last state reads a long sequence in pieces of that length.
    in_pieces = findings.has_note("zero-start")
    # An exporter's example may have one step, though the model was trained on more.
    doubtful = own == "1" and findings.format == "ONNX"
    needs_more = reads_tokens or network.reads_ahead or (network.head and network.head.pools)
    # A classifier of numbers is given whole sequences, and a language model carries its state.
    has_window = not (model.predicts_tokens if reads_tokens else class_count(model))
    stored = [str(length) for length in findings.settings.lengths.values()]
    if stored:
        findings.note("stored-length", findings.settings.describe_lengths())
    first = [own] if own and not (in_pieces or (doubtful and needs_more)) else []
    first += stored * (has_window and not (reads_tokens or findings.is_live))
    sure = (in_pieces or not doubtful) if own else not has_window
    answer = findings.assume("length", [*first, "any", *filter(None, [own]), *stored, typed], sure)
    return None if answer == "any" else int(answer)


def _padding_token(reader: Reader) -> int | None:
    if isinstance(reader, Vocabulary):
        rows = (row for row, token in enumerate(reader.tokens) if _PADDING_TOKEN.fullmatch(token))
        return next((row for row in rows if row == 0 or reader.tokens[row] != "pad"), None)
    return 0 if isinstance(reader, TokenIds) else None


def masks_throughout(model: Model, findings: Findings, padding: Padding | None) -> bool:
    """Whether every layer skips a masked token, so that leaving it out gives the same answer."""
    network, head = model.network, model.network.head
    pooling = {type(each) for each in head.before} if head else set()
    if findings.padding is None or MaxOverTime in pooling or (padding and padding.side != "none"):
        return False
    reads_one_step = head and not (head.final_states or head.pools or findings.answers_each_step)
    if network.embedding is None or (network.reads_ahead and reads_one_step):
        return False
    if len(network.levels) == 1 and MeanOverTime not in pooling:
        return True
    if mask := findings.assumptions.get("mask"):
        return mask.answer == "all-layers"
    return [] < _version(findings) < FIRST_LAYER_MASKS


def _version(findings: Findings) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", findings.format)[:2]]


def _masked_levels(model: Model, findings: Findings) -> int | None:
    """How many levels skip the padding, or None if it leaves no trace in the answer."""
    depth, head = len(model.network.levels), model.network.head
    pooling = {type(each) for each in head.before} if head else set()
    if depth > 1 or MeanOverTime in pooling:
        ways = ("first-layer", "all-layers")
        older = _version(findings) < FIRST_LAYER_MASKS
        if findings.assume("mask", ways[::-1] if older else ways, sure=True) == "first-layer":
            return 1
    return depth if MaxOverTime in pooling else None  # Keras's maximum takes no mask
