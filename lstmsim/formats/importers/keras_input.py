"""The front of a Keras model: the length that it fixes, and a layer that turns text into ids."""

from collections.abc import Callable

from lstmsim.formats.importers.findings import Findings
from lstmsim.formats.importers.keras_layers import Address
from lstmsim.formats.importers.keras_nodes import Config, Node
from lstmsim.formats.vocabulary_file import Listing
from lstmsim.model.readers.keras_text import TextVectorization
from lstmsim.support import limits
from lstmsim.support.language import tr

_SPECIAL = ["", "[UNK]"]
_STANDARDS = (None, "lower", "strip_punctuation", "lower_and_strip_punctuation")


def read_length(front: Node | None, used: list[Node], findings: Findings) -> None:
    """Keras 2 may keep it in the first layer after the input."""
    if front and front.kind == "TextVectorization":
        lengths = [front.config.get("output_sequence_length")]
    else:
        nodes = [node for node in used if node.source is front]
        nodes += [front] if front and front.kind == "InputLayer" else []
        lengths = [length for node in nodes for length in _lengths(node.config)]
    fixed = (n for n in lengths if isinstance(n, int) and 0 < n <= limits.MAX_TOKENS)
    findings.length = next(fixed, None)


def _lengths(config: Config) -> list[object]:
    shape = config.get("batch_shape") or config.get("batch_input_shape") or []
    shape = shape["items"] if isinstance(shape, dict) else shape
    return [*shape[1:2], config.get("input_length")]


def read_vectorizer(
    node: Node, words_of: Callable[[Address], list[str]], findings: Findings
) -> bool:
    """Take the layer's vocabulary, and say whether that could be done."""
    config = node.config
    findings.padding_side = "back"
    standardize, split = config.get("standardize"), config.get("split")
    plain = config.get("output_mode", "int") == "int" and not config.get("ngrams")
    if not (plain and standardize in _STANDARDS and split in ("whitespace", "character")):
        why = tr("Its TextVectorization layer cuts text in a way of its own.")
        findings.note("unused-vocabulary", why)
        return False
    words = config.get("vocabulary")
    words = words.get("config", {}).get("value") if isinstance(words, dict) else words
    words = [str(word) for word in words] if isinstance(words, list) else words_of(node.address)
    tokens = words if words[:2] == _SPECIAL else _SPECIAL + words
    if not words or len(tokens) != (config.get("vocabulary_size") or len(tokens)):
        return False  # such as a list of lines in which a line break is a token
    cutter = TextVectorization(
        "lower" in str(standardize), "strip" in str(standardize), split == "character"
    )
    findings.vocabulary = Listing(
        dict(enumerate(tokens)), True, cutter=cutter, cutter_is_known=True, unknown="[UNK]"
    )
    return True
