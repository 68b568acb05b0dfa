"""What came of training one model, in figures."""

from typing import Any

from lstmsim.model.model import Model
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim.tasks.forecast import baselines, forecast
from lstmsim.tasks.labelled import Labelled
from lstmsim.tasks.next_token import NextToken
from lstmsim.tasks.series import Series
from lstmsim.training.loop import Score
from lstmsim.training.request import Request


def report(request: Request) -> dict[str, Any]:
    """Of a finished race. Its scores are those of the checkpoint that is kept."""
    race, model = request.race, request.kept()
    task, recipe, history = race.task, race.settings.recipe, race.outcome().history
    lane, facts = history.lanes[0], model.about.facts
    result = {
        "task": task.name,
        "cell": race.settings.racers[0].cell,
        "parameters": model.network.parameter_count(),
        "updates": lane.points[-1].update,
        "kept_update": facts["updates"],
        "seconds": history.seconds,
        "loss": facts["loss"],
        "last_loss": lane.points[-1].loss,
        "last_training_loss": lane.points[-1].training_loss,
        "accuracy": facts["accuracy"],
        "chance": history.chance,
        "solved_at": lane.solved_at,
        "diverged": lane.diverged,
    }
    if "longer_accuracy" in facts:
        result["longer_accuracy"] = facts["longer_accuracy"]
    if isinstance(task, Labelled):
        result |= {"classes": list(task.classes), "held_out": len(task.held_out)}
    if isinstance(task, Series):
        simple = baselines(task, recipe.gap)
        tested = {
            "": forecast(task, model, recipe.gap),
            "linear_": simple.linear,
            "repeating_": simple.repeating,
        }
        result |= {f"{who}error": each.error for who, each in tested.items()}
        result["linear_order"] = simple.order
        result |= {f"{who}by_horizon": each.by_horizon.tolist() for who, each in tested.items()}
    if isinstance(task, NextToken):
        score = Score(facts["loss"], facts["accuracy"])
        result |= {"bits": score.bits, "perplexity": score.perplexity}
    return result


def sample(model: Model, start: str, length: int, temperature: float, seed: int) -> str:
    """`start`, and up to `length` more tokens: as many as the model can go on reading."""
    if (padding := model.about.padding) and padding.cut == "back":
        length = min(length, padding.length + 1 - len(model.reader.read(start)))
    return f"{start}{model.generate(start, length, temperature, seed)}" if length > 0 else start


def check_not_diverged(result: dict[str, Any]) -> None:
    if result["diverged"]:
        raise InputError(
            tr(
                "Training diverged after update {update}, so no model was saved. "
                "Lower the learning rate, or clip the gradient.",
                update=result["updates"],
            )
        )
