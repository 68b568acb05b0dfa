"""`hello-rnn`: three units that spell "hello", with weights short enough for a whiteboard.

After the first "l" comes another, and after the second an "o". Only the state tells them apart.
"""

import numpy as np

from lstmsim.design import Design
from lstmsim.model.about import About
from lstmsim.model.model import Model
from lstmsim.model.readers import Vocabulary
from lstmsim.model.task_info import Example, TaskInfo
from lstmsim.nn.operations import Parameters
from lstmsim.nn.stack import Network, backward
from lstmsim.support.arrays import Array
from lstmsim.support.language import phrase

WORD = "hello"
READER = Vocabulary(("h", "e", "l", "o"), "characters")
DESIGN = Design("rnn", 3)
LEARNING_RATE = 0.1
SURE_ENOUGH = 0.6
"""Training stops once each letter has this probability, so that an update still has work to do."""


class Hello(TaskInfo):
    name, label = "hello", phrase("“hello”")
    about = phrase("It reads the letters h, e, l and o. It learnt one word, “hello”.")
    examples = (Example(phrase("The word it spells"), WORD),)


def hello_rnn() -> Model:
    """Plain gradient descent on the one word, and then every weight rounded to one decimal."""
    letters = READER.read(WORD).inputs
    inputs, targets = letters[:-1], np.eye(len(READER.tokens))[letters[1:]].mT
    network = DESIGN.build(0, len(READER.tokens), outputs=len(READER.tokens), output="softmax")
    network.layers[0].hidden_bias[:] = 0  # one bias, as in a textbook
    updates = 0
    while True:
        rounded = network.map(lambda weights: weights.round(1) + 0.0)
        assert rounded.head
        if rounded.head(rounded.run(inputs).top)[targets == 1].min() >= SURE_ENOUGH:
            break
        network, updates = _descend(network, inputs, targets), updates + 1
    facts = {"updates": updates, "learning_rate": LEARNING_RATE}
    about = About("trained", Hello.name, "next-token", ("o",), design=DESIGN, facts=facts)
    return Model(rounded, READER, about)


def _descend(network: Network, inputs: Array, targets: Array) -> Network:
    run, head, gradients = network.run(inputs), network.head, Parameters()
    assert head
    d_top = head.backward(run.top, slice(None), head(run.top) - targets, gradients)
    gradients |= backward(run, d_top).weights()
    gradients["rnn.bias_hh_l0"][:] = 0
    weights = network.parameters()
    return network.with_parameters(
        {name: weights[name] - LEARNING_RATE * gradients[name] for name in weights}
    )
