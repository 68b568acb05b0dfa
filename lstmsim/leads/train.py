"""Which models of a race have learnt more than a guess that needs no memory."""

import math
from collections.abc import Sequence

from lstmsim.leads.lead import Lead, joined
from lstmsim.model.model import Model
from lstmsim.support.language import percent, tr
from lstmsim.training.loop import Score
from lstmsim.training.race import History

CLEAR_MARGIN = 0.05
"""A score that is no further above the baseline could be luck."""


def train_lead(history: History, models: Sequence[Model], names: Sequence[str]) -> Lead:
    """`models` are the racers at the checkpoint on show."""
    data, scores = history.settings.data, [Score.of(model) for model in models]
    if not any(model.about.facts["updates"] for model in models):
        text = tr(
            "These models are untrained, so they can only guess. Press Start, and see which of "
            "them beats the baseline of {baseline}.",
            baseline=percent(history.chance),
        )
        return Lead(text)
    baseline = history.chance
    parts = [
        (f"{name} {percent(score.accuracy)}", design.cell)
        for name, score, design in zip(names, scores, history.settings.racers, strict=True)
    ]
    scored = ", ".join(text for text, _ in parts)
    if data and data.kind == "series":
        text = tr("Forecasts that beat repeating the last value: {scores}.", scores=scored)
    else:
        text = tr(
            "Right on validation data: {scores}. The baseline gets {baseline}.",
            scores=scored,
            baseline=percent(baseline),
        )
    behind = [
        name
        for name, score in zip(names, scores, strict=True)
        if score.accuracy <= baseline + CLEAR_MARGIN or not math.isfinite(score.loss)
    ]
    if behind:
        verdict = tr("Not clearly better than the baseline: {names}.", names=", ".join(behind))
    else:
        verdict = tr("Every model is clearly better than the baseline.")
    return joined(Lead(text, tuple(parts)), verdict)
