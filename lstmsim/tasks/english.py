"""English books, character by character. What a model must remember is an open quote."""

from pathlib import Path

from lstmsim.formats.text import read_text
from lstmsim.model.task_info import Example
from lstmsim.support.language import phrase
from lstmsim.tasks.next_token import NextToken
from lstmsim.tasks.own_text import tokens_of
from lstmsim.tasks.recipe import Recipe

BOOKS = (
    "anna-karenina",
    "anne-of-green-gables",
    "around-the-world-in-eighty-days",
    "fables",
    "little-women",
    "pride-and-prejudice",
    "the-adventures-of-sherlock-holmes",
    "the-great-gatsby",
    "the-innocents-abroad",
    "the-mysterious-affair-at-styles",
    "the-secret-garden",
    "the-war-of-the-worlds",
    "the-wind-in-the-willows",
    "the-wonderful-wizard-of-oz",
    "war-and-peace",
    "white-fang",
)
HOLD_OUT_ONE_IN = 20
VOCABULARY = 86
"""Enough for the alphabet, the digits and the usual punctuation."""

EXAMPLES = (
    Example(
        phrase("Two quotes"),
        'The lamp had gone out again. "I have not seen the cat since this morning," said Mary, and '
        'she went to the door. Nobody answered. "Perhaps she is in the garden, or in the old '
        'kitchen with the cook."',
    ),
    Example(phrase("A short quote"), 'He turned and said, "It is too late to go home."'),
    Example(
        phrase("A long quote"),
        'The old man shook his head. "When I was a boy there was no bridge here, and we had to '
        "walk five miles along the river to reach the town. In winter the road was deep in snow, "
        'and we did not go at all."',
    ),
    Example(
        phrase("A question and its answer"),
        '"Where are you going?" asked the doctor. "I do not know," she said, "but I shall be back '
        'before dark."',
    ),
    Example(
        phrase("No quotes"),
        "The rain had stopped, and the children ran down the hill to look at the river.",
    ),
    Example(phrase("The start of a story"), "It was a dark and"),
)
FILLER = "we went on over the hill and down by the river, and "


class English(NextToken):
    name = "english"
    label = phrase("English books")
    about = phrase(
        "It reads English letter by letter, and predicts the next letter. From sixteen books it "
        "learnt spelling and quotes, not meaning."
    )
    compared = ("english-lstm", "english-gru", "english-rnn")
    examples, is_public = EXAMPLES, True
    recipe = Recipe(updates=6000, gap=128, optimizer="muon", decay=True, carry=True)

    def __init__(self, folder: Path) -> None:
        """The folder has each book as a `.txt` file, one paragraph a line. Its end is held out."""
        training, held_out = "", ""
        for book in BOOKS:
            paragraphs = read_text(folder / f"{book}.txt").splitlines()
            cut = len(paragraphs) - len(paragraphs) // HOLD_OUT_ONE_IN
            training += "\n".join(paragraphs[:cut]) + "\n"
            held_out += "\n".join(paragraphs[cut:]) + "\n"
        parts = tokens_of(training, "characters"), tokens_of(held_out, "characters")
        super().__init__(*parts, "characters", VOCABULARY)

    @classmethod
    def filler(cls, count: int) -> list[str]:
        """The end of a run of clauses, so that the typed text goes on after a whole word."""
        return list((FILLER * (count // len(FILLER) + 1))[-count:])
