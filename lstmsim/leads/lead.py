"""A view's leading sentence, and the words that several of them share."""

from typing import NamedTuple

from lstmsim.model.answers import answer_names, answer_values, gives_probabilities
from lstmsim.model.losses import known_target, right_numbers
from lstmsim.model.trace import Trace
from lstmsim.session.card_data import answer_role, class_title, mention
from lstmsim.support.language import paragraph, percent, significant, tr


class Lead(NamedTuple):
    text: str = ""
    stressed: tuple[tuple[str, str], ...] = ()
    """Parts of the text, each with its colour's role."""


def joined(*leads: Lead | str) -> Lead:
    parts = [Lead(each) if isinstance(each, str) else each for each in leads]
    text = paragraph(*(part.text for part in parts))
    return Lead(text, tuple(pair for part in parts for pair in part.stressed))


def answer(trace: Trace, step: int, who: str, role: str = "") -> Lead:
    """What a model says after a step and, where its question is asked, whether that is right."""
    model, outputs = trace.model, trace.outputs(slice(step, step + 1))
    if outputs is None or not trace.answers_at(step):
        return Lead()
    values, role = answer_values(model, outputs)[0], role or trace.layers[-1].cell.name
    if not gives_probabilities(model):
        said, right = significant(values[0], 4), right_numbers(trace, step)
        text = tr("{who} outputs {said}.", who=who, said=said)
        if model.about.horizon > 1:
            text = tr("{who} outputs {said} for the next step.", who=who, said=said)
        truth = tr("The right value is {right}.", right=significant(right[0], 4)) if right else ""
        return joined(Lead(text, ((said, role),)), truth)
    name = answer_names(model)[values.argmax()]
    said = mention(name) if model.predicts_tokens else class_title(model, name).removesuffix(":")
    text = tr("{who} expects {said} ({share}).", who=who, said=said, share=percent(values.max()))
    lead = Lead(text, ((said, answer_role(model, name, role)),))
    target = known_target(trace, step) if step == trace.asked_step else None
    if not (target and target.label and step + 1 < len(trace)):
        return lead
    if target.label == name:
        return joined(lead, tr("That is right."))
    return joined(lead, tr("But the text has {token}.", token=mention(trace.tokens[step + 1])))
