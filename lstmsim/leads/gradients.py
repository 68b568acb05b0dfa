"""How much of the gradient reaches the cue, and what follows from that for learning."""

from collections.abc import Sequence

from lstmsim.lab.curves import Curve, factor_text
from lstmsim.lab.study import Study, exact
from lstmsim.leads.lead import Lead, joined
from lstmsim.session.card_data import mention
from lstmsim.support.language import from_log10, percent, phrase, tr

VANISHED, EXPLODED = -1, 1
"""As log10 of the share that is left: less than a tenth, and more than ten times as much."""
SHORT = 20
SHORT_AND_LONG = ("verbs", "agreement")
"""The tasks in which many a subject stands right before its verb."""


def gradients_lead(study: Study) -> Lead:
    lab = study.lab
    if lab.page in ("curves", "exploding", "simplified") or not lab.reads_sequence:
        return _before_training(study)
    token, curves = mention(study.comparison.tokens[study.cue]), study.memory_curves
    if study.cue == study.comparison.loss_step:
        text = tr(
            "The loss is at {token} itself, so the gradient has no step to travel. Type more "
            "words right after {token} to make a long-term dependency.",
            token=token,
        )
        return Lead(text)
    reached = [(curve, size) for curve in curves if (size := _left(curve, study.cue)) is not None]
    if not reached:
        return Lead(tr("No gradient reaches {token}, which is read after the loss.", token=token))
    text = tr("Of the gradient at the loss, this much reaches {token}:", token=token)
    attends = any(entry.model.attends for entry in study.comparison.entries)
    shortcut = tr("Attention gives it a shortcut past the steps between.") if attends else ""
    return joined(text, _sizes(reached), shortcut, _for_learning(study, reached, token))


def _left(curve: Curve, step: int) -> float | None:
    """log10 of the share that gets back to a step, unless the gradient travels away from it."""
    is_behind = step >= curve.loss_step if curve.reverse else step <= curve.loss_step
    return float(curve.products[step]) if is_behind and step < len(curve) else None


def _sizes(reached: Sequence[tuple[Curve, float]]) -> Lead:
    parts = [(f"{curve.name} {from_log10(size)}", curve.key.role) for curve, size in reached]
    return Lead(tr("{sizes}.", sizes=", ".join(text for text, _ in parts)), tuple(parts))


def _for_learning(study: Study, reached: Sequence[tuple[Curve, float]], token: str) -> str:
    weakest, least = min(reached, key=lambda each: each[1])
    strongest, most = max(reached, key=lambda each: each[1])
    if least >= VANISHED and most > EXPLODED:
        return tr("In {name} it explodes, so training needs clipping.", name=strongest.name)
    if least >= VANISHED:
        is_short = abs(weakest.loss_step - study.cue) < SHORT and not study.lab.stretch
        if is_short and not study.comparison.entries[0].model.task.separator:
            return tr(
                "Over so few steps, that is enough to learn from. Press Insert filler to see "
                "whether it vanishes over a long distance."
            )
        return tr("That is enough for an error to teach the model about {token}.", token=token)
    text = tr(
        "So an error teaches the {name} little about {token}.", name=weakest.name, token=token
    )
    entry = next(each for each in study.comparison.entries if each.name == weakest.name)
    sure = entry.gradients.probability or 0
    if not (entry.gradients.target.typed and sure > 0.5):
        return text
    if entry.model.about.task in SHORT_AND_LONG:
        still = phrase("It is right all the same ({share}), since it learnt from short sentences.")
    else:
        still = phrase("It is right all the same ({share}): an answer needs no gradient.")
    return joined(text, tr(still, share=percent(sure))).text


def _before_training(study: Study) -> Lead:
    cue, curves = study.untrained_cue, exact(study.untrained)
    found = zip(study.designs, curves, strict=True)
    reached = [(d, c, size) for d, c in found if (size := _left(c, cue)) is not None]
    if not reached or cue == curves[0].loss_step:
        return Lead()
    design, lowest, size = min(reached, key=lambda each: each[2])
    _, highest, most = max(reached, key=lambda each: each[2])
    token = (
        tr("the first step") if study.lab.random_steps else mention(study.comparison.tokens[cue])
    )
    text = tr(
        "Before training, the gradient that reaches {token} is between {least} and {most} times "
        "that at the loss.",
        token=token,
        least=from_log10(size),
        most=from_log10(most),
    )
    lead = Lead(text, ((from_log10(size), lowest.key.role), (from_log10(most), highest.key.role)))
    factor = lowest.mean_factor(cue)
    if design.cell != "lstm" or design.forget_bias != 0 or design.chrono or factor is None:
        return lead
    why = tr(
        "The LSTM with forget bias 0 is the lowest: its forget gates start half shut, so each step "
        "back gives {factor}. A larger bias opens them.",
        factor=factor_text(factor),
    )
    return joined(lead, why)
