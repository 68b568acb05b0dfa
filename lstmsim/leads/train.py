"""Which models of a race have learnt more than a guess that needs no memory."""

import math
from collections.abc import Sequence

from lstmsim.leads.lead import Lead, joined
from lstmsim.model.legend import legend
from lstmsim.model.model import Model
from lstmsim.support.language import listed, percent, quoted, score_text, tr
from lstmsim.tasks.confusion import FEWEST_TO_TELL, Confusion
from lstmsim.training.loop import Score
from lstmsim.training.race import History
from lstmsim.training.scores import Scores

CLEAR_MARGIN = 0.05
"""A score that is no further above the baseline could be luck. For an error, it is a share."""


def train_lead(
    history: History, models: Sequence[Model], names: Sequence[str], tests: Sequence[Scores] = ()
) -> Lead:
    """`models` are the racers at the checkpoint on show, and `tests` their scores, if known."""
    data, roles = history.settings.data, [role for _, role, _ in legend(history.settings.racers)]
    if not any(model.about.facts["updates"] for model in models):
        if data:
            return Lead(tr("Training has not begun. Press Start, and see what the models learn."))
        text = tr(
            "These models are untrained, so they can only guess. Press Start, and see which of "
            "them beats the baseline of {baseline}.",
            baseline=percent(history.chance),
        )
        return Lead(text)
    if data and tests:
        return tested_lead(tests, names, roles, part_name(data.has_test or data.kind == "series"))
    scores = [Score.of(model) for model in models]
    if data and data.kind != "text":  # an accuracy could mislead, and the test is on its way
        losses = [score_text(score.loss) for score in scores]
        return _scored(tr("Validation loss: {scores}."), names, roles, losses)
    shares = [score.accuracy if math.isfinite(score.loss) else 0 for score in scores]
    return _right(tr("Right on {part}: {scores}."), names, roles, shares, history.chance)


def part_name(is_test: bool) -> str:
    """A race from an older version has no test."""
    return tr("the test") if is_test else tr("validation data")


def tested_lead(
    tests: Sequence[Scores], names: Sequence[str], roles: Sequence[str], part: str
) -> Lead:
    first, confusion, _ = tests[0]
    if "error" in first:
        errors = [each.figures["error"] for each in tests]
        shown = [score_text(error) for error in errors]
        baseline = min(first["repeating_error"], first.get("linear_error", math.inf))
        rule = tr("Repeating the last value gets {error}.")
        if baseline < first["repeating_error"]:
            rule = tr("The baseline, a linear autoregression, gets {error}.")
        text = tr("Mean error on {part}: {scores}.")
        if first["horizon"] > 1:
            text = tr("Mean error on {part}, one step ahead: {scores}.")
        return joined(
            _scored(text, names, roles, shown, part),
            rule.format(error=score_text(baseline)),
            _verdict(names, [error < baseline * (1 - CLEAR_MARGIN) for error in errors]),
        )
    text, key, baseline = tr("Right on {part}: {scores}."), "accuracy", first["chance"]
    if confusion and confusion.is_uneven:
        text, key = tr("Balanced accuracy on {part}: {scores}."), "balanced_accuracy"
        baseline = confusion.balanced_chance
    shares = [each.figures[key] for each in tests]
    return _right(text, names, roles, shares, baseline, part, caveat(confusion))


def standing(test: Scores, part: str) -> str:
    """One model's score in a few words."""
    figures, confusion, _ = test
    if "error" in figures:
        return tr("off by {error} on {part}", error=score_text(figures["error"]), part=part)
    if not confusion:
        perplexity = score_text(figures["perplexity"])
        return tr("perplexity {perplexity} on {part}", perplexity=perplexity, part=part)
    if confusion.is_uneven:
        share = percent(confusion.balanced_accuracy)
        return tr("balanced accuracy {share} on {part}", share=share, part=part)
    return tr("{share} right on {part}", share=percent(confusion.accuracy), part=part)


def caveat(confusion: Confusion | None) -> str:
    if not (confusion and confusion.too_few):
        return ""
    return tr(
        "Too few to tell: under {count} texts were scored for {classes}.",
        count=FEWEST_TO_TELL,
        classes=listed([quoted(name) for name in confusion.too_few], 3),
    )


def _right(
    text: str,
    names: Sequence[str],
    roles: Sequence[str],
    shares: Sequence[float],
    baseline: float,
    part: str = "",
    doubt: str = "",
) -> Lead:
    return joined(
        _scored(text, names, roles, [*map(percent, shares)], part or part_name(False)),
        tr("The baseline gets {baseline}.", baseline=percent(baseline)),
        doubt or _verdict(names, [share > baseline + CLEAR_MARGIN for share in shares]),
    )


def _scored(
    text: str, names: Sequence[str], roles: Sequence[str], values: Sequence[str], part: str = ""
) -> Lead:
    scores = [f"{name} {value}" for name, value in zip(names, values, strict=True)]
    stressed = tuple(zip(scores, roles, strict=True))
    return Lead(text.format(scores=", ".join(scores), part=part), stressed)


def _verdict(names: Sequence[str], are_better: Sequence[bool]) -> str:
    if names[1:] and not any(are_better):
        return tr("No model is clearly better than the baseline.")
    if behind := [name for name, better in zip(names, are_better, strict=True) if not better]:
        return tr("Not clearly better than the baseline: {names}.", names=", ".join(behind))
    return tr("Every model is clearly better than the baseline.") * (len(names) > 1)
