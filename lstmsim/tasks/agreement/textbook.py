"""`textbook-lstm`: two units with weights set by design, small enough for a whiteboard.

Unit 1 holds the subject's number: +1 for plural, −1 for singular. A noun makes it forget the old
number and write its own, unless unit 2 is on. Unit 2 says that the subject is over: a linking
word such as "which", "of" or a verb switches it on, and the end of the sentence switches it off.
"""

import numpy as np

from lstmsim.cells import LSTM
from lstmsim.model.about import About
from lstmsim.model.model import Model
from lstmsim.model.readers.words import UNKNOWN
from lstmsim.nn.head import Head
from lstmsim.nn.stack import Network
from lstmsim.support.arrays import Array
from lstmsim.tasks.agreement.grammar import READER, UNKNOWN_PLURAL, VERBS, words_of

EXAMPLE = "The cats were full. The dog, which ate the apples, was hungry."

# fmt: off
# A word is four numbers. Determiners, adjectives and commas are all zeros.
#                number noun link stop
SINGULAR =      [  -1,    1,   0,   0]
PLURAL =        [   1,    1,   0,   0]
LINK =          [   0,    0,   1,   0]
STOP =          [   0,    0,   0,   1]

WEIGHTS = {
    #            number noun link stop   h1   h2  bias
    "forget_gate": [[0, -10,   0,   0,    0,  20,   5],   # unit 1 forgets at a subject
                    [0,   0, -10, -10,    0,   0,   5]],  # unit 2 at a link or a stop
    "input_gate":  [[0,  10,   0,   0,    0, -20,  -5],   # unit 1 writes at a subject
                    [0,   0,  10,   0,    0,   0,  -5]],  # unit 2 at a link
    "candidate":   [[3,   0,   0,   0,    0,   0,   0],   # the noun's number
                    [0,   0,   3,   0,    0,   0,   0]],  # "on"
    "output_gate": [[0,   0,   0,   0,    0,   0,   5],   # always open
                    [0,   0,   0,   0,    0,   0,   5]],
}
# fmt: on


def textbook_lstm() -> Model:
    rows = np.vstack([WEIGHTS[block] for block in LSTM.blocks]).astype(np.float32)
    layer = LSTM(rows[:, :4], rows[:, 4:6], rows[:, 6], np.zeros_like(rows[:, 6]))
    about = About("designed", "agreement", "next-token", VERBS, EXAMPLE)
    return Model(Network(((layer,),), _embedding(), _head()), READER, about)


def _embedding() -> Array:
    links = words_of("WHO", "PREPOSITION", "DID_TO", "DOES_TO", "DID", "DOING")
    meanings = (
        dict.fromkeys([*words_of("NOUN", "STUFF"), "he", "she", "it", "i", UNKNOWN], SINGULAR)
        | dict.fromkeys([*words_of("PLURAL_NOUN"), "they", "we", "you", UNKNOWN_PLURAL], PLURAL)
        | dict.fromkeys([*links, *VERBS, "whose", "where", "and", "…"], LINK)
        | dict.fromkeys(words_of("END"), STOP)
    )
    return np.array([meanings.get(word, [0] * 4) for word in READER.tokens], np.float32)


def _head() -> Head:
    """It only ever weighs "was" against "were", by unit 1."""
    weight = np.zeros((len(READER.tokens), 2), np.float32)
    bias = np.full(len(READER.tokens), -10, np.float32)
    verbs = [READER.ids[verb] for verb in VERBS]
    weight[verbs, 0], bias[verbs] = (-3, 3), 0
    return Head(weight, bias, "softmax")
