"""How a model is trained, apart from its design and its task."""

import msgspec

from lstmsim.nn.optimizers import OptimizerName
from lstmsim.support import limits
from lstmsim.support.language import phrase, tr

SHORTEST_GAP = 2
MOST_UPDATES = 10_000_000
RANGES = {
    "updates": (phrase("The number of updates"), 1, MOST_UPDATES),
    "batch": (phrase("The batch size"), 1, 4_096),
    "gap": (phrase("The gap or length"), SHORTEST_GAP, limits.MAX_TOKENS // 2),
    "learning_rate": (phrase("The learning rate"), 0, 1_000_000),
    "clip": (phrase("The clipping threshold"), 0, 1_000_000),
    "truncate": (phrase("The length of truncated backpropagation"), 0, limits.MAX_TOKENS),
    "seed": (phrase("The seed"), 0, 2**32 - 1),
    "mark_weight": (phrase("The weight of punctuation"), 1, 100),
}


class Recipe(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    updates: int = 1000
    batch: int = 32
    gap: int = 20
    """How far the task's answer lies from its cue or, in running data, a sequence's length."""
    curriculum: bool = False
    """Whether the gap starts short, and grows during the first half of the updates."""
    optimizer: OptimizerName = "adam"
    learning_rate: float = 0.003
    decay: bool = False
    """Whether the learning rate falls in a straight line to a twentieth of itself."""
    clip: float = 1.0
    """A gradient with a larger norm is scaled down to it. 0 turns clipping off."""
    truncate: int = 0
    """Backpropagation stops after this many steps. 0 lets it run to the start."""
    seed: int = 0
    carry: bool = False
    """Whether a batch of running text goes on from the last one, in the state that it ended in."""
    mark_weight: float = 1.0
    """How many times punctuation and the ends of lines count in a text's training loss."""

    def __post_init__(self) -> None:
        for field, (name, low, high) in RANGES.items():
            limits.check_range(tr(name), getattr(self, field), low, high)

    def gap_at(self, update: int) -> int:
        grown = min(1, 2 * update / self.updates) if self.curriculum else 1
        return SHORTEST_GAP + round(grown * (self.gap - SHORTEST_GAP))

    def rate_at(self, update: int) -> float:
        return self.learning_rate * (1 - 0.95 * update / self.updates if self.decay else 1)
