"""How the verb models are shown: where they are asked, and what the right answer is."""

from lstmsim.model.readers import Reader, Tokens
from lstmsim.support.language import phrase
from lstmsim.tasks.agreement.info import SENTENCES, Sentences
from lstmsim.tasks.verbs import parsing
from lstmsim.tasks.verbs.words import AGREEING, CLASSES

VERB_FORMS = {name: ", ".join(verbs[:3]) for name, verbs in zip(CLASSES, AGREEING, strict=True)}


class VerbInfo(Sentences):
    name = "verbs"
    label = phrase("singular or plural?")
    about = phrase(
        "It reads English words, and knows 12,000 of them. After each word it says whether a verb "
        "that came next would be singular or plural. It learnt this from the sentences of fifteen "
        "books, and from harder sentences that a grammar made of their words."
    )
    compared = ("verb-lstm", "verb-gru", "verb-rnn")
    examples = SENTENCES
    question = phrase("If a verb came next")
    answers = VERB_FORMS

    @classmethod
    def suits(cls, reader: Reader) -> bool:
        return False

    @classmethod
    def asked_step(cls, tokens: Tokens, asks: tuple[str, ...]) -> int:
        """Before the last main verb, or at the end if that is still to come."""
        first = max(len(tokens) - parsing.LOOK_BACK, 0)
        clause = parsing.question([word.lower() for word in tokens.shown[first:]])
        if clause and clause.verb:
            return first + clause.verb - 1
        return len(tokens) - 1 - (len(tokens) > 1 and tokens.shown[-1] in ".!?")

    @classmethod
    def cue(cls, tokens: Tokens, step: int) -> int:
        return parsing.subject_before(tokens.shown, step)

    @classmethod
    def right_class(cls, tokens: Tokens, step: int) -> int | None:
        first = max(step - 1, 0)
        return parsing.number_due([w.lower() for w in tokens.shown[first : step + 2]], step - first)

    @classmethod
    def contrast(cls, text: str) -> str:
        return parsing.with_other_number(text)
