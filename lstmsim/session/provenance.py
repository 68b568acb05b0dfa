"""Where a model's weights came from, and how good the model is."""

import math

from lstmsim.formats import catalogue
from lstmsim.model.model import Model
from lstmsim.support.language import paragraph, percent, phrase, score_text, tr

ORIGINS = {
    "untrained": phrase("Its weights are random numbers from seed {seed}. It has learnt nothing."),
    "designed": phrase("Its weights were set by design, and not by training."),
    "by-hand": phrase("Its weights were typed in by hand."),
    "imported": phrase("Its weights come from your file, which does not say how good they are."),
    "trained": phrase("Its weights began as random numbers, and training changed them."),
}


def provenance(model: Model, name: str) -> str:
    about, facts = model.about, model.about.facts
    is_stored = name in catalogue.STORED and about.origin == "trained"
    sentences = [tr(model.task.about) * is_stored, tr(ORIGINS[about.origin], seed=about.seed)]
    loss, accuracy, updates = (facts.get(key) for key in ("loss", "accuracy", "updates"))
    if about.origin == "trained" and isinstance(updates, int):
        sentences.append(tr("Training made {updates:,} update(s).", updates=updates))
    if about.horizon > 1:
        sentences.append(tr("The model forecasts {count:,} steps at once.", count=about.horizon))
    if about.origin != "trained" or not isinstance(loss, float):
        score = ""
    elif model.predicts_tokens and not about.asks:
        perplexity = score_text(math.exp(min(loss, 100)))
        score = tr("Its perplexity on validation data is {perplexity}.", perplexity=perplexity)
    elif model.labels and isinstance(accuracy, float) and about.task != "labelled":
        # The user's own classes may be uneven, and then this share would mislead.
        score = tr("It is right on {share} of the validation data.", share=percent(accuracy))
    else:
        score = tr("Its loss on validation data is {loss}.", loss=score_text(loss))
    return paragraph(*sentences, score)
