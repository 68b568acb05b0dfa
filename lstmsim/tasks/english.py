"""English books, character by character. What a model must remember is an open quote."""

from pathlib import Path

from lstmsim.formats.text import read_text
from lstmsim.model.readers import Tokens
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
"""Enough for every letter and digit, and for the usual punctuation."""


class English(NextToken):
    name = "english"
    label = phrase("English books")
    compared = ("english-lstm", "english-gru", "english-rnn")
    examples = (Example("", "The lamp had gone out again."),)
    recipe = Recipe(updates=18_000, gap=64, decay=True, carry=True)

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

    def example(self, gap: int) -> str:
        return self.examples[0].text
