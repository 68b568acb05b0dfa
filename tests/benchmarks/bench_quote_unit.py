"""What holding english-lstm's quote unit does to the quotes that it writes."""

import re
import sys

from lstmsim.model.generation import write
from lstmsim.session.library import Library
from lstmsim.session.simulation import simulate
from lstmsim.session.unit_finder import find_units
from lstmsim.state import State
from lstmsim.what_if.interventions import Hold, run_changed

START, SEEDS, LENGTH = 'He turned and said, "It is', 40, 600


def is_right(paragraph):
    """Whether its quotes take turns to open and to close, and the last one closes."""
    opens = [
        mark.start() == 0 or paragraph[mark.start() - 1] == " "
        for mark in re.finditer('"', paragraph)
    ]
    return opens == [True, False] * (len(opens) // 2)


def share_wrong(model, changes):
    """Of the finished paragraphs that have a quotation mark."""

    def rerun(tokens, earlier):
        return run_changed(model, tokens, changes, earlier=earlier)

    trace = rerun(model.read(START), None)
    texts = [START + write(trace, START, LENGTH, 1, seed, rerun) for seed in range(SEEDS)]
    paragraphs = [each for text in texts for each in text.split("\n")[:-1] if '"' in each]
    return sum(not is_right(each) for each in paragraphs) / len(paragraphs), len(paragraphs)


if __name__ == "__main__":
    library = Library()
    model = library["english-lstm"]
    state = State(model="english-lstm", text=model.examples[0].text)
    search = find_units(simulate(state, library), state.predict).searches[0]
    unit, wrong = search.ranking[0], {}
    print(f"unit {unit + 1}, correlation {search.correlations[unit]:.2f}")
    for name, high in {"free": None, "clamped on": True, "clamped off": False}.items():
        value = None if high is None else round(search.usual_value(unit, high), 2)
        changes = [] if value is None else [Hold("cell_state", value, unit=unit + 1)]
        wrong[name], count = share_wrong(model, changes)
        print(f"{name}: wrong quotes in {wrong[name]:.0%} of {count} paragraphs")
    sys.exit(min(wrong["clamped on"], wrong["clamped off"]) <= wrong["free"])
