"""Facts in plain words: for the author's list, and for a class whose sentence breaks a caption."""

from lstmsim.cells.glossary import QUANTITY_NAMES
from lstmsim.lessons.facts import Fact
from lstmsim.support.language import phrase, tr

SOURCE_LABELS = {
    "": phrase("The chosen model"),
    "contrast": phrase("On the other text"),
    "before": phrase("Without the changes"),
    "compared": phrase("The compared model"),
    "compared_contrast": phrase("The compared model, on the other text"),
    "found": phrase("Find a unit, in model {number}"),
    "draw": phrase("Sampling the next token"),
    "gradient": phrase("Model {number}"),
    "untrained": phrase("Untrained model {number}"),
    "surface": phrase("The surface of Z"),
    "points": phrase("The running cell’s Z"),
    "rnn_sum": phrase("The RNN’s three steps"),
    "lstm_sum": phrase("The LSTM’s three steps"),
    "simplified_sum": phrase("The simplified cell’s three steps"),
    "race": phrase("The race"),
    "racer": phrase("Model {number} of the race"),
}
LABELS = {
    "cell": phrase("kind of cell"),
    "units": phrase("number of units"),
    "weights": phrase("number of weights"),
    "unit": phrase("followed unit"),
    "step": phrase("step number"),
    "token": phrase("token read"),
    "subject": phrase("subject"),
    "gap": phrase("distance in steps"),
    "answer": phrase("right answer"),
    "answer_chance": phrase("probability of the right answer"),
    "guess": phrase("likeliest answer"),
    "guess_chance": phrase("probability of the likeliest answer"),
    "favourite": phrase("likeliest token"),
    "favourite_chance": phrase("probability of the likeliest token"),
    "words": phrase("number of words"),
    "different_words": phrase("number of different words"),
    "loss": phrase("loss"),
    "total_loss": phrase("loss of all steps"),
    "mean_loss": phrase("mean loss"),
    "bits": phrase("mean loss in bits"),
    "perplexity": phrase("perplexity"),
    "vocabulary": phrase("number of tokens known"),
    **QUANTITY_NAMES,
    "previous_cell_state": phrase("previous cell state"),
    "previous_hidden_state": phrase("previous hidden state"),
    "kept": phrase("amount kept"),
    "added": phrase("amount added"),
    "squashed": phrase("squashed cell state"),
    "replaced": phrase("share replaced"),
    "difference": phrase("difference from the other text"),
    "largest_difference": phrase("largest difference of any unit"),
    "gate_product": phrase("product of the gates"),
    "best_unit": phrase("best matching unit"),
    "correlation": phrase("its correlation"),
    "strength": phrase("its correlation, without the sign"),
    "temperature": phrase("temperature"),
    "left": phrase("gradient that is left"),
    "direct": phrase("gradient by the direct path"),
    "steps": phrase("steps back"),
    "factor": phrase("mean factor"),
    "reach": phrase("steps that the gradient reaches"),
    "far_share": phrase("share of the far half"),
    "norm": phrase("size of the weights’ gradient"),
    "gain": phrase("recurrent gain"),
    "forget_bias": phrase("forget gate’s bias"),
    "near_zero": phrase("share near 0"),
    "between": phrase("share in between"),
    "near_one": phrase("share near 1"),
    "first_term": phrase("term of step 1"),
    "last_term": phrase("term of step 3"),
    "total": phrase("sum of the terms"),
    "without_factors": phrase("sum if the factors were 1"),
    "updates": phrase("number of updates"),
    "chance": phrase("baseline accuracy"),
    "curriculum": phrase("short distances first"),
    "winner": phrase("winner"),
    "accuracy": phrase("final accuracy"),
    "solved": phrase("task solved"),
    "solved_at": phrase("update that solved it"),
}


def source_label(fact: Fact) -> str:
    return tr(SOURCE_LABELS[fact.source], number=fact.index + 1)


def label_of(fact: Fact) -> str:
    return tr(LABELS[fact.name])
