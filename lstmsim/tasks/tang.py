"""Tang poems, character by character. What a model must remember is how long the lines are."""

from pathlib import Path

from lstmsim.formats.text import read_text
from lstmsim.model.task_info import Example
from lstmsim.support.language import phrase
from lstmsim.tasks.own_text import MARK_WEIGHT_IN_VERSE, OwnLines
from lstmsim.tasks.recipe import Recipe

VOCABULARY = 2_500


class Tang(OwnLines):
    name = "tang"
    label = phrase("Tang poems")
    compared = ("tang-lstm", "tang-rnn")
    examples = (Example("", "白日依山尽，黄河入海流。"),)

    def __init__(self, folder: Path) -> None:
        super().__init__(read_text(folder / "tang-poems.txt"), "characters", VOCABULARY)
        self.recipe = Recipe(3000, 16, self.recipe.gap, decay=True, mark_weight=MARK_WEIGHT_IN_VERSE)

    def example(self, gap: int) -> str:
        return self.examples[0].text
