"""Rebuild the built-in models: `python -m lstmsim.rebuild`.

Every cell gets the same data, size, updates, learning rates and seeds. The try with the lowest
loss on the grammar's validation text is kept.
"""

from itertools import product

from msgspec.structs import replace
from tqdm import tqdm

from lstmsim.design import Design
from lstmsim.formats.catalogue import stored_path
from lstmsim.formats.model_file import save
from lstmsim.model.model import Model
from lstmsim.tasks import TASKS
from lstmsim.tasks.agreement.textbook import textbook_lstm
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.loop import Learner, train
from lstmsim.training.race import FORGET_BIAS

TASK = TASKS["agreement"]
LEARNING_RATES = (0.01, 0.02)
SEEDS = (0, 1)
DESIGNS = {
    "agreement-lstm": (Design("lstm", forget_bias=FORGET_BIAS),),
    "agreement-gru": (Design("gru", forget_bias=FORGET_BIAS),),
    "agreement-rnn": (Design("rnn"), Design("rnn", initialisation="orthogonal")),
}


def trained(design: Design, recipe: Recipe) -> Model:
    learner = Learner(TASK, design, recipe)
    name = f"{design.cell}, {design.describe()}, rate {recipe.learning_rate}, seed {recipe.seed}"
    for _ in tqdm(train(learner), name, recipe.updates, leave=False, disable=None):
        pass
    score = learner.score(TASK.validation(recipe.gap))
    print(f"{name}: loss {score.loss:.4f}, accuracy {score.accuracy:.2%}", flush=True)
    return learner.model(**score._asdict())


def best_of_grid(designs: tuple[Design, ...]) -> Model:
    tries = [
        trained(design, replace(TASK.recipe, learning_rate=rate, seed=seed))
        for design, rate, seed in product(designs, LEARNING_RATES, SEEDS)
    ]
    return min(tries, key=lambda model: model.about.facts["loss"])


def main() -> None:
    save(textbook_lstm(), stored_path("textbook-lstm"))
    for name, designs in DESIGNS.items():
        save(best_of_grid(designs), stored_path(name))
        print(f"Wrote {stored_path(name)}")


if __name__ == "__main__":
    main()
