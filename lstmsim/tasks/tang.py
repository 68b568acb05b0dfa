"""Tang poems, character by character. What a model must remember is how long the lines are."""

from pathlib import Path

from lstmsim.formats.text import read_text
from lstmsim.model.task_info import Example
from lstmsim.support.language import phrase
from lstmsim.tasks.next_token import MARK_WEIGHT_IN_VERSE, NextTokenOfLine
from lstmsim.tasks.recipe import Recipe

VOCABULARY = 2_500
EXAMPLES = (
    Example(phrase("Five characters a line"), "秋风吹客衣，落日满江城。独坐空山里，遥闻夜雨声。"),
    Example(
        phrase("Seven characters a line"),
        "江上春风吹柳枝，故人相送欲归时。青山一路无人到，明月千家有梦知。",
    ),
    Example(phrase("Half a poem"), "明月照高楼，清风入远林。"),
    Example(phrase("One character to start from"), "春"),
)


class Tang(NextTokenOfLine):
    name = "tang"
    label = phrase("Tang poems")
    about = phrase(
        "It reads classical Chinese character by character, and predicts the next character. From "
        "35,904 Tang poems it learnt the form of a verse, not meaning."
    )
    compared = ("tang-lstm", "tang-rnn")
    examples, is_public = EXAMPLES, True
    recipe = Recipe(updates=3000, batch=16, gap=66, decay=True, mark_weight=MARK_WEIGHT_IN_VERSE)

    def __init__(self, folder: Path) -> None:
        poems = read_text(folder / "tang-poems.txt").split()
        super().__init__(poems, "characters", VOCABULARY)
