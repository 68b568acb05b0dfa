"""The scores to quote for a model of the user's data: those on its test part."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from lstmsim.model.model import Model
from lstmsim.tasks import Task, forecast
from lstmsim.tasks.confusion import Confusion
from lstmsim.tasks.labelled import Labelled, Mistake
from lstmsim.tasks.next_token import NextToken
from lstmsim.tasks.recipe import GAPS
from lstmsim.tasks.series import Series
from lstmsim.training.loop import evaluate, last_outputs


class Scores(NamedTuple):
    figures: dict[str, Any]
    """As a report has them."""
    confusion: Confusion | None = None
    mistakes: Sequence[Mistake] = ()


@lru_cache(maxsize=12)  # a racer's best checkpoint often stays while the others move on
def tested(task: Task, model: Model, gap: int) -> Scores:
    if isinstance(task, Series):
        return Scores(forecast.figures(task, model, gap))
    if isinstance(task, Labelled):
        return _classified(task, model)
    assert isinstance(task, NextToken)
    score = evaluate(model.network, task, data := task.test(gap))
    figures = {"accuracy": score.accuracy, "chance": task.baseline(data), "test_loss": score.loss}
    return Scores(figures | {"bits": score.bits, "perplexity": score.perplexity})


def tested_on_all(task: Task, model: Model, gap: int | None = None) -> Scores:
    """By default it reads sequences as long as those that it learnt from, if that is known."""
    recipe = model.about.facts.get("recipe")
    own = recipe.get("gap") if isinstance(recipe, dict) and not model.about.padding else None
    gap = gap or (own if isinstance(own, int) and GAPS[0] <= own <= GAPS[1] else task.recipe.gap)
    return tested(task.all_as_test(gap), model, gap)


def _classified(task: Labelled, model: Model) -> Scores:
    outputs = np.hstack([last_outputs(model.network, batch) for batch in task.test()])
    confusion = task.confusion(outputs)
    figures = {
        "balanced_accuracy": confusion.balanced_accuracy,
        "accuracy": confusion.accuracy,
        "chance": float(confusion.sizes[task.usual_class] / confusion.sizes.sum()),
        "held_out": len(task.test_rows),
        "classes": list(task.classes),
        "counts": task.counts,
        "confusion": confusion.counts.tolist(),
        "recall": confusion.recall,
        "too_few": confusion.too_few,
    }
    return Scores(figures, confusion, task.mistakes(outputs))
