"""How a model is trained, apart from its design and its task."""

from typing import Annotated

import msgspec

from lstmsim.nn.optimizers import OPTIMIZERS, OptimizerName
from lstmsim.support.language import phrase
from lstmsim.support.limits import MAX_TOKENS
from lstmsim.support.options import Option, check_options

SHORTEST_GAP, MOST_UPDATES = 2, 10_000_000
GAPS = SHORTEST_GAP, MAX_TOKENS // 2
OPTIMIZER_TITLES = {name: rule.__name__ for name, rule in OPTIMIZERS.items()}


class Recipe(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    updates: Annotated[int, Option("Updates", "How many updates to make.", (1, MOST_UPDATES))] = (
        1000
    )
    batch: Annotated[int, Option("Batch size", "The sequences in each update.", (1, 4_096))] = 32
    gap: Annotated[
        int,
        Option(
            "Distance",
            "The distance from cue to answer, or else the sequence length or look-back window.",
            GAPS,
        ),
    ] = 20
    curriculum: Annotated[
        bool, Option("Curriculum: let the distance grow", "It starts at 2, and is full by halfway.")
    ] = False
    optimizer: Annotated[
        OptimizerName,
        Option("Optimizer", "The rule that moves the weights.", choices=OPTIMIZER_TITLES),
    ] = "adam"
    learning_rate: Annotated[
        float, Option("Learning rate", "How far an update moves the weights.", (0, 10**6), 6)
    ] = 0.003
    decay: Annotated[
        bool,
        Option("Lower the learning rate as it goes", "The rate falls to a twentieth by the end."),
    ] = False
    clip: Annotated[
        float,
        Option("Clip at", "The largest norm of a gradient.", (0, 10**6), 4, zero=phrase("never")),
    ] = 1.0
    truncate: Annotated[
        int,
        Option(
            "Truncate backpropagation at",
            "How many steps the gradient goes back.",
            (0, MAX_TOKENS),
            zero=phrase("never"),
        ),
    ] = 0
    seed: Annotated[int, Option("Seed", "Fixes the weights and batches.", (0, 2**32 - 1))] = 0
    carry: Annotated[
        bool,
        Option(
            "Carry the state from batch to batch",
            "A batch goes on from the last one, in the state that it ended in.",
            needs="running text",
        ),
    ] = False
    mark_weight: Annotated[
        float,
        Option(
            "Weight of punctuation and line ends",
            "How many times punctuation and line ends count in the training loss.",
            (1, 100),
            decimals=1,
            needs="a text",
        ),
    ] = 1.0
    dropout: Annotated[
        float,
        Option(
            "Dropout",
            "The share of numbers that training sets to zero after the embedding and each layer.",
            (0, 0.9),
            decimals=2,
            zero=phrase("off"),
        ),
    ] = 0.0

    def __post_init__(self) -> None:
        check_options(self)

    def gap_at(self, update: int) -> int:
        grown = min(1, 2 * update / self.updates) if self.curriculum else 1
        return SHORTEST_GAP + round(grown * (self.gap - SHORTEST_GAP))

    def rate_at(self, update: int) -> float:
        return self.learning_rate * (1 - 0.95 * update / self.updates if self.decay else 1)
