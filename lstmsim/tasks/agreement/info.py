"""How the agreement task is shown: its examples, its cue and its contrast."""

from itertools import cycle, islice

from lstmsim.model.readers import AnyText, Reader, Tokens, Vocabulary
from lstmsim.model.readers.tokens import ELLIPSIS
from lstmsim.model.task_info import Example, TaskInfo
from lstmsim.support.language import phrase
from lstmsim.tasks.agreement.grammar import PAST_TENSE, UNKNOWN_PLURAL, looks_plural
from lstmsim.tasks.verbs.parsing import subject_before, with_other_number
from lstmsim.tasks.verbs.words import NUMBER_OF_VERB

FILLER, PHRASE_LENGTH = "near the dog in the garden by the river", 3
LONGEST_TEXT = 2_000
SENTENCES = (
    Example(
        phrase("A clause in between"),
        "The cats, which already ate the fish, were full.",
        ("cats", "cat"),
    ),
    Example(
        phrase("The lecture's sentence"), "The cat, which already ate …, was full.", ("cat", "cats")
    ),
    Example(
        phrase("Other nouns in the way"),
        "The cats, which already ate the fox near the old dog, were full.",
        ("cats", "cat"),
    ),
    Example(
        phrase("A noun next to the verb"),
        "The keys to the cabinet were on the table.",
        ("keys", "key"),
    ),
    Example(
        phrase("An irregular plural"),
        "The children who fed the dog were happy.",
        ("children", "child"),
    ),
    Example(
        phrase("A new subject"),
        "The cats were full. The dog, which ate the apples, was hungry.",
        ("dog", "dogs"),
    ),
    Example(
        phrase("A long clause"),
        "The cat, which already ate the fish and the bread and the cheese in the kitchen of the "
        "old house near the river, was full.",
        ("cat", "cats"),
    ),
)
CHINESE = Example(phrase("Chinese"), "我在法国长大，所以我会说法语。", ("法国", "中国"))


class Sentences(TaskInfo):
    """A model of words that has no task of its own is shown on these sentences too."""

    examples: tuple[Example, ...] = (*SENTENCES, CHINESE)
    cue_label = phrase("the subject, or else the first")

    @classmethod
    def suits(cls, reader: Reader) -> bool:
        words = isinstance(reader, Vocabulary) and reader.unit == "words"
        return words or isinstance(reader, AnyText)

    @classmethod
    def cue(cls, tokens: Tokens, step: int) -> int:
        is_before_verb = "".join(tokens.shown[step + 1 : step + 2]).lower() in NUMBER_OF_VERB
        return subject_before(tokens.shown, step) if is_before_verb else 0

    @classmethod
    def stand_in(cls, token: str) -> str | None:
        return UNKNOWN_PLURAL if looks_plural(token.lower()) else None

    @classmethod
    def filler(cls, count: int) -> list[str]:
        """Whole phrases: a clause that broke off at "in the" would mislead a trained model."""
        rest = count % PHRASE_LENGTH
        return [*islice(cycle(FILLER.split()), count - rest), *[ELLIPSIS] * rest]

    @classmethod
    def contrast(cls, text: str) -> str:
        has_verb = not NUMBER_OF_VERB.keys().isdisjoint(text[:LONGEST_TEXT].lower().split())
        return super().contrast(text) or (with_other_number(text) if has_verb else "")


class AgreementInfo(Sentences):
    label = phrase("was / were")
    compared = ("agreement-lstm", "agreement-gru", "agreement-rnn")
    examples = SENTENCES
    about = phrase(
        "It reads 192 English words, and predicts the next word. It learnt from the sentences of a "
        "small grammar, in which “was” or “were” agrees with a distant subject."
    )
    without_question = phrase("This model needs a “was” or “were” some words into the sentence.")

    @classmethod
    def stand_in(cls, token: str) -> str | None:
        return PAST_TENSE.get(token.lower()) or super().stand_in(token)
