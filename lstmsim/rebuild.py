"""Rebuild the built-in models: `python -m lstmsim.rebuild [FOLDER]`.

Without a folder it makes the small models, and with the folder of texts the language models.
Within a family, every cell gets the same data, size and updates, and the best of its candidates
is the one with the lowest loss on held-out text.
"""

from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from tqdm import tqdm

from lstmsim.design import INITIALISATIONS, Design
from lstmsim.formats.catalogue import stored_path
from lstmsim.formats.model_file import save
from lstmsim.model.model import Model
from lstmsim.support.errors import InputError
from lstmsim.tasks import TASKS, Task
from lstmsim.tasks.agreement.textbook import textbook_lstm
from lstmsim.tasks.chinese import Chinese
from lstmsim.tasks.english import English
from lstmsim.tasks.genres import FORGET_BIAS
from lstmsim.tasks.hello import hello_rnn
from lstmsim.tasks.tang import Tang
from lstmsim.tasks.verbs.task import Verbs
from lstmsim.training.loop import Learner, train

TRIAL_SHARE = 1 / 30
"""A language model's candidates are compared after a run this much as long as the full one."""


class Candidate(NamedTuple):
    design: Design
    learning_rate: float
    seed: int


def grid(
    designs: Sequence[Design], rates: Sequence[float], seeds: Sequence[int] = (0,)
) -> list[Candidate]:
    return [Candidate(*choice) for choice in product(designs, rates, seeds)]


def rnn_starts(units: int) -> list[Design]:
    return [Design("rnn", units, initialisation=start) for start in INITIALISATIONS]


AGREEMENT = {
    name: grid(designs, (0.01, 0.02), seeds=(0, 1))
    for name, designs in {
        "agreement-lstm": [Design("lstm", forget_bias=FORGET_BIAS)],
        "agreement-gru": [Design("gru", forget_bias=FORGET_BIAS)],
        "agreement-rnn": [Design("rnn"), Design("rnn", initialisation="orthogonal")],
    }.items()
}
REVERSE = {
    name: Candidate(Design("lstm", 32, forget_bias=1, attention=attention), 0.01, seed=0)
    for name, attention in (("reverse-lstm", False), ("reverse-attention", True))
}
ENGLISH = {
    # Seeds 0, 1 and 2 all learn a quote unit. That of seed 2 is the clearest to show.
    "english-lstm": grid([Design("lstm", 128, chrono=300)], (0.005, 0.01), seeds=(2,)),
    "english-gru": grid([Design("gru", 128, chrono=300)], (0.005, 0.01)),
    "english-rnn": grid(rnn_starts(128), (0.0025, 0.005)),
}
VERBS = {
    # Of seeds 0, 2 and 3, this one has the lowest loss, and its first unit is as clear as any.
    "verb-lstm": grid([Design("lstm", chrono=20)], (0.01,)),
    "verb-gru": grid([Design("gru", chrono=20)], (0.005, 0.01)),
    "verb-rnn": grid(rnn_starts(16), (0.0025, 0.005, 0.01)),
}
CHINESE = {"chinese-lstm": grid([Design("lstm", 96, chrono=30)], (0.01,))}
TANG = {
    "tang-lstm": grid([Design("lstm", 64, chrono=30)], (0.005, 0.01)),
    "tang-rnn": grid(rnn_starts(64), (0.002, 0.005)),
}


def trained(task: Task, candidate: Candidate, share: float = 1) -> Model:
    """A model after this share of the task's updates, with its scores among its facts."""
    design, rate, seed = candidate
    updates = round(share * task.recipe.updates)
    recipe = replace(task.recipe, updates=updates, learning_rate=rate, seed=seed)
    learner = Learner(task, design, recipe)
    name = f"{task.name} {design.cell}, {design.describe()}, rate {rate}, seed {seed}"
    for _ in tqdm(train(learner), name, updates, leave=False, disable=None):
        pass
    score = learner.score(task.validation(recipe.gap))
    print(
        f"{name}, {learner.updates} updates: loss {score.loss:.4f}, accuracy {score.accuracy:.2%}",
        flush=True,
    )
    return learner.model(**score._asdict())


def loss_of(model: Model) -> float:
    return float(model.about.facts["loss"])


def best_after_trials(task: Task, candidates: Sequence[Candidate]) -> Candidate:
    return min(candidates, key=lambda candidate: loss_of(trained(task, candidate, TRIAL_SHARE)))


def small_models() -> Iterator[tuple[str, Model]]:
    yield "hello-rnn", hello_rnn()
    yield "textbook-lstm", textbook_lstm()
    for name, candidates in AGREEMENT.items():
        yield name, min((trained(TASKS["agreement"], each) for each in candidates), key=loss_of)
    for name, candidate in REVERSE.items():
        yield name, trained(TASKS["reverse"], candidate)


def language_models(folder: Path) -> Iterator[tuple[str, Model]]:
    task: Task = Verbs(folder)
    for name, candidates in VERBS.items():
        yield name, min((trained(task, each) for each in candidates), key=loss_of)
    for kind, family in ((English, ENGLISH), (Tang, TANG), (Chinese, CHINESE)):
        task = kind(folder)
        for name, candidates in family.items():
            yield name, trained(task, best_after_trials(task, candidates))


def main() -> None:
    parser = ArgumentParser("python -m lstmsim.rebuild", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="the English and Chinese texts")
    folder = parser.parse_args().folder
    try:
        for name, model in language_models(folder) if folder else small_models():
            save(model, stored_path(name))
            print(f"Wrote {stored_path(name)}")
    except InputError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
