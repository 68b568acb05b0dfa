"""How well the model predicts this sequence, against a guess that needs no model."""

import math

import numpy as np

from lstmsim.leads.lead import Lead, answer, joined
from lstmsim.model.answers import class_count
from lstmsim.model.surprise import Surprise
from lstmsim.model.trace import Trace
from lstmsim.support.language import number, percent, score_text, significant, tr


def predict_lead(trace: Trace, step: int, surprise: Surprise | None) -> Lead:
    model = trace.model
    if model.about.open_questions:
        return Lead(tr("This model predicts once you have answered its questions."))
    if model.network.head is None:
        return Lead(tr("This model has no output layer, so it predicts nothing."))
    said = answer(trace, step, tr("The model"))
    if model.about.goal == "next-value":
        return joined(said, _against_the_last_value(trace))
    if (count := class_count(model) or len(model.about.asks)) > 1:
        return joined(
            said, tr("A blind guess would give each answer {share}.", share=percent(1 / count))
        )
    return joined(said, _against_guessing(surprise)) if surprise else said


def _against_guessing(surprise: Surprise) -> Lead:
    if (bits := surprise.mean(surprise.known)) is None:
        return Lead()
    blind = math.log2(len(surprise.trace.model.output_names))
    verdict = tr("better than") if bits < blind else tr("no better than")
    text = tr(
        "Its mean surprisal on this text is {bits} bits, {verdict} the {blind} bits of a blind "
        "guess.",
        bits=number(bits, 1),
        verdict=verdict,
        blind=number(blind, 1),
    )
    return Lead(text, ((verdict, "text"),))


def _against_the_last_value(trace: Trace) -> Lead:
    series = trace.model.reader.unscaled(trace.sequence.inputs[..., 0])
    series = series[:, trace.model.about.first_forecast]
    outputs = trace.outputs()
    if outputs is None or len(trace) < 2 or trace.model.needs_whole_text or not trace.answers_at(0):
        return Lead(
            tr("Repeating the last value would give {last}.", last=significant(series[-1], 4))
        )
    error, repeating = abs(outputs[:-1, 0] - series[1:]).mean(), abs(np.diff(series)).mean()
    verdict = tr("better than") if error < repeating else tr("no better than")
    text = tr(
        "Its mean error on this series is {error}, {verdict} the {repeating} of repeating the last "
        "value.",
        error=score_text(error),
        verdict=verdict,
        repeating=score_text(repeating),
    )
    return Lead(text, ((verdict, "text"),))
