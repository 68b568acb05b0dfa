"""What an import found, left out and had to assume. It is saved with the model."""

from collections.abc import Container, Mapping
from typing import Literal

import msgspec
from msgspec.structs import replace

from lstmsim.cells.glossary import function_text
from lstmsim.support.language import listed, phrase, tr

Topic = Literal[
    "layers",
    "direction",
    "activation",
    "gates",
    "reset",
    "start",
    "embedding",
    "head",
    "head-reads",
    "head-input",
    "head-activation",
    "last-activation",
    "norm-order",
    "input",
    "tokens",
    "scaling",
    "output",
    "units",
    "length",
    "padding",
    "cut",
    "mask",
]
NONE = "none"
GIVEN = "given"
"""The scaling that the user has typed, or named the file of."""

QUESTIONS: dict[Topic, str] = {
    "layers": phrase("Recurrent layers"),
    "direction": phrase("Reading direction"),
    "activation": phrase("Activation"),
    "gates": phrase("Gate activation"),
    "reset": phrase("The reset gate acts"),
    "start": phrase("Starting state"),
    "embedding": phrase("Embedding"),
    "head": phrase("Output layers"),
    "head-reads": phrase("Output layers read"),
    "head-input": phrase("Before output layers"),
    "head-activation": phrase("Between dense layers"),
    "last-activation": phrase("Before the last dense layer"),
    "norm-order": phrase("Normalisation comes"),
    "input": phrase("The input is"),
    "tokens": phrase("The tokens are"),
    "scaling": phrase("Scaling of the input"),
    "output": phrase("The output is"),
    "units": phrase("The output has the units of"),
    "length": phrase("Length of the input"),
    "padding": phrase("Short input is padded"),
    "mask": phrase("Padding is skipped by"),
    "cut": phrase("Long input is cut"),
}

# The answers to these are the names of the file's own parts.
PARTS = ("layers", "embedding", "head")

_ANSWERS = {
    "forward": phrase("left to right"),
    "backward": phrase("right to left"),
    "norm-first": phrase("before the activation"),
    "activation-first": phrase("after the activation"),
    "mean": phrase("the mean over time"),
    "max": phrase("the maximum over time"),
    "sigmoid": phrase("sigmoid"),
    "hard_sigmoid": phrase("hard sigmoid of Keras 2"),
    "hard_sigmoid_6": phrase("hard sigmoid of Keras 3"),
    "after": phrase("after the matrix product"),
    "before": phrase("before the matrix product"),
    "each-step": phrase("the last step"),
    "final-states": phrase("each direction's final state"),
    "one-hot": phrase("tokens, as one-hot vectors"),
    "numbers": phrase("plain numbers"),
    "words": phrase("words"),
    "characters": phrase("characters"),
    "keras": phrase("words, cut as Keras does"),
    "all-layers": phrase("every layer"),
    "first-layer": phrase("the first layer only"),
    "any": phrase("any length"),
    "front": phrase("at the front"),
    "back": phrase("at the back"),
    NONE: phrase("not at all"),
    "next-token": phrase("the next token (softmax)"),
    "classes": phrase("one of several classes (softmax)"),
    "probabilities": phrase("probabilities (sigmoid)"),
    "next-value": phrase("a forecast of the first inputs"),
    "next-values": phrase("a forecast of one input, several steps ahead"),
}

NoteKind = Literal[
    "forward-differs",
    "unused-vocabulary",
    "fed-from-left-out",
    "no-prediction",
    "final-states",
    "padding",
    "own-code",
    "forward-matches",
    "stored-length",
    "zero-start",
    "unnamed-tokens",
    "half",
    "cudnn",
]
"""The weightiest first."""

_NOTES: dict[NoteKind, str] = {
    "zero-start": phrase(
        "Every sequence starts from a state of zeros. {detail} may start from another in use."
    ),
    "fed-from-left-out": phrase(
        "The input here goes straight into {detail}, past whatever stood in front of it."
    ),
    "no-prediction": phrase("No output layer could be attached, so there is no prediction."),
    "final-states": phrase(
        "The output layer reads each direction's final state, so it answers only at the last step."
    ),
    "padding": phrase("The model takes steps whose input is {detail} for padding."),
    "forward-differs": phrase(
        "The module's forward computes something that lstmsim cannot reproduce from its layers, "
        "such as attention. So lstmsim cannot give the module's prediction."
    ),
    "forward-matches": phrase("The module's own forward gives the same outputs on test inputs."),
    "stored-length": phrase("The file holds {detail}."),
    "cudnn": phrase("The weights were converted from the CuDNN layout."),
    "half": phrase("The weights are stored as {detail}. They are run here in full precision."),
    "unnamed-tokens": phrase("Rows of the embedding that the vocabulary does not name: {detail}."),
    "unused-vocabulary": phrase("The vocabulary in the file was not used. {detail}"),
    "own-code": phrase(
        "The file holds only weights. What the model's code does between its layers is not in it."
    ),
}


class Assumption(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Something that the file does not say, and the answer that is in use."""

    topic: Topic
    answer: str
    options: tuple[str, ...]
    open: bool = False
    """Whether another answer would change the prediction, and nobody has confirmed this one."""

    def __str__(self) -> str:
        return f"{self.question}: {self.label(self.answer)}"

    @property
    def question(self) -> str:
        return tr(QUESTIONS[self.topic])

    def label(self, option: str) -> str:
        if self.topic in PARTS:
            return tr("none") if option == NONE else option.replace("+", " → ")
        if self.topic == "units":
            return (
                tr("no input: leave it as it is")
                if option == NONE
                else tr("input {name}", name=option)
            )
        if self.topic == "scaling":
            named = {NONE: tr("no scaling"), GIVEN: tr("my own values")}
            return named.get(option) or tr("the file's {names}", names=option.replace("+", ", "))
        if self.topic == "length" and option.isdecimal():
            return tr("{count:,} step(s)", count=int(option))
        if self.topic == "start":
            return tr("zeros") if option == NONE else option.replace("+", ", ")
        if self.topic in ("head-input", "head-activation", "last-activation") and option == NONE:
            return tr("no activation")
        if option in _ANSWERS:
            return tr(_ANSWERS[option])
        return function_text(option)


class Note(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    kind: NoteKind
    detail: str = ""

    def __str__(self) -> str:
        return tr(_NOTES[self.kind], detail=self.detail)


class Summary(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    format: str
    layers: tuple[str, ...]
    """The file's name for each level of the network."""
    embedding: str = ""
    head: str = ""
    left_out: tuple[str, ...] = ()
    assumptions: tuple[Assumption, ...] = ()
    notes: tuple[Note, ...] = ()
    padding: float | None = None
    """The input at which the model would skip a step."""
    settled: bool = False
    """Whether it comes from lstmsim's own file, which lacks what other answers would need."""
    also_skipped: tuple[int, ...] = ()
    """Further token ids whose vectors a Masking layer takes for padding."""
    masks_throughout: bool = False
    """Whether a masked token leaves no trace in the answer, so that it can be left out."""
    source: str = ""
    """While questions are open: the file and its options, without folders, to answer them from."""

    @property
    def open(self) -> tuple[Assumption, ...]:
        return tuple(each for each in self.assumptions if each.open)

    def find(self, topic: Topic) -> Assumption | None:
        return next((each for each in self.assumptions if each.topic == topic), None)

    def confirmed(self, but: Container[str] = ()) -> "Summary":
        closed = (replace(each, open=each.open and each.topic in but) for each in self.assumptions)
        return replace(self, assumptions=tuple(closed), source="")

    def with_given_scaling(self) -> "Summary":
        given = Assumption("scaling", GIVEN, (GIVEN,))
        answers = (given if each.topic == "scaling" else each for each in self.assumptions)
        return replace(self, assumptions=tuple(answers))

    def warning(self) -> str:
        """The open questions for a script's author, each with the answer in use and the others."""
        typed = {"length": tr("a number of steps"), "scaling": tr("a scaler, or offset and scale")}
        lines = []
        for each in self.open:
            others = [option for option in each.options if option != each.answer]
            others += [typed[each.topic]] if each.topic in typed else []
            lines.append(
                tr(
                    "{topic}={answer} (or: {others})",
                    topic=each.topic,
                    answer=each.answer,
                    others=listed(others, 12),
                )
            )
        return tr(
            "The prediction may be wrong. The file leaves open these questions, whose answers "
            "change it: {questions}. Answer them after the file's name, as in "
            "model.pt:{example}, or with assume= in Python.",
            questions="; ".join(lines),
            example="".join(f"{each.topic}={each.answer}" for each in self.open[:1]),
        )

    def changed(self, options: Mapping[str, str], topic: Topic, answer: str) -> dict[str, str]:
        """The options that it was opened with, after one answer has changed.

        The choice of a part decides what is asked next, so those answers are dropped.
        """
        topics = [assumption.topic for assumption in self.assumptions]
        stale = set[str]()
        if topic in (*PARTS, "input"):
            stale = set(topics[topics.index(topic) :])
        if topic in ("head-activation", "last-activation"):
            stale = {"norm-order"}
        if topic in ("layers", "embedding"):
            stale |= {"vocabulary", "scaler", "offset", "scale", "scaling"}
        if topic in (*PARTS, "output"):
            stale |= {"output-scaler", "units"}
            stale |= set() if answer in ("classes", "probabilities") else {"classes"}
        if topic == "scaling" and answer != GIVEN:
            stale = {"scaler", "offset", "scale"} | ({"units"} if answer == NONE else set())
        if topic == "length" and answer == "any":
            stale |= {"padding", "cut", "mask"}
        return {key: options[key] for key in options if key not in stale} | {topic: answer}
