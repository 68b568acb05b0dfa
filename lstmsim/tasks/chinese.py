"""Everyday Chinese sentences, character by character."""

import re
from pathlib import Path

from lstmsim.formats.text import read_text
from lstmsim.model.task_info import Example
from lstmsim.support.language import phrase
from lstmsim.tasks.next_token import NextTokenOfLine
from lstmsim.tasks.recipe import Recipe

VOCABULARY = 2_500
NOT_FOR_A_CLASS = re.compile(
    "[杀奸娼妓屄屌屎尿婊贱蠢裸枪毒炸恨肏淫]|去死|该死|死吧|找死|自尽|上吊|他妈|你妈的|妈的|操你|我操|滚"
    "|混蛋|王八|笨蛋|傻|白痴|智障|废物|畜生|杂种|放屁|屁股|闭嘴|做爱|性[爱交感生欲骚行别]|上床|色情|手淫"
    "|自慰|阴[茎道]|乳房|胸罩|避孕|怀孕|堕胎|同性恋|变态|黑[人鬼]|白人|犹太|穆斯林|纳粹|希特勒|恐怖|奴隶"
    "|种族|胖|丑|大麻|总统|主席|共产|独立|独裁"
)
"""Violence, sex, insults, race and politics. The model writes in front of a class."""
EXAMPLES = (
    Example(phrase("The weather"), "今天天气很好，我们去公园吧。"),
    Example(phrase("A question"), "你知道他叫什么名字吗？"),
    Example(phrase("Two sentences"), "我喜欢学习中文。我的朋友住在北京。"),
    Example(phrase("The start of a sentence"), "我想"),
)


class Chinese(NextTokenOfLine):
    name = "chinese"
    label = phrase("everyday Chinese")
    about = phrase(
        "It reads everyday Chinese character by character, and predicts the next character. From "
        "short sentences it learnt words and phrases, not meaning."
    )
    examples, is_public = EXAMPLES, True
    recipe = Recipe(updates=5000, batch=48, gap=32, decay=True)

    def __init__(self, folder: Path) -> None:
        sentences = read_text(folder / "chinese-sentences.txt").splitlines()
        suitable = [each for each in sentences if not NOT_FOR_A_CLASS.search(each)]
        super().__init__(suitable, "characters", VOCABULARY)
