"""What the followed unit did at this step, and what the model then expects."""

from collections.abc import Sequence

from lstmsim.cells.glossary import QUANTITY_NAMES
from lstmsim.leads.lead import Lead, answer, joined
from lstmsim.model.legend import Key
from lstmsim.session.card_data import mention
from lstmsim.session.focus import Focus
from lstmsim.session.meanings import CLEAR, Meaning, meaning_of
from lstmsim.support.language import number, percent, phrase, quoted, tr

OPEN, NEARLY_ALL = 0.5, 0.9
"""Of a gate."""
SLIGHT = 0.1
"""A smaller value is hardly worth keeping or adding."""
DEEDS = {
    "kept": phrase("At {token}, unit {unit} kept {share} of its memory and added almost nothing."),
    "faded": phrase("At {token}, the memory of unit {unit} faded: only {share} of it was kept."),
    "erased": phrase("At {token}, unit {unit} erased its memory: only {share} of it was kept."),
    "replaced": phrase(
        "At {token}, unit {unit} kept only {share} of its memory and stored {added}."
    ),
    "stored": phrase("At {token}, unit {unit} stored {added} in its memory, which is now {new}."),
    "empty": phrase("At {token}, unit {unit} stored almost nothing. Its memory is {new}."),
    "rewritten": phrase(
        "Unit {unit} has no gate to keep its state. At {token} it is computed anew, from {old} "
        "to {new}."
    ),
}


def step_lead(
    focuses: Sequence[Focus], suggests_contrast: bool = False, keys: Sequence[Key] = ()
) -> Lead:
    """`focuses` and `keys` are those of the models on show, the chosen one's first."""
    focus = focuses[0]
    if focus.stage is not None and not focus.complete:
        where = tr("Unit {unit} reads {token}.", unit=focus.unit + 1, token=mention(focus.token))
        return joined(where, _clamp(focus) or focus.explained_stage.sentence(focus.reading))
    meaning = meaning_of(focus)
    did = (
        _clamp(focus)
        or _reading_back(focus)
        or (_with_meaning(focus, meaning) if meaning else _deed(focus))
    )
    if focuses[1:]:
        answers = (
            answer(each.run.trace, focus.step, tr("The {cell}", cell=key.name), key.role)
            for each, key in zip(focuses, keys, strict=False)
        )
        return joined(did, *answers)
    tip = _tip(focus) if suggests_contrast and meaning and not focus.run.original else ""
    shows = "" if _reading_back(focus) else _shows(focus)
    return joined(did, shows, answer(focus.run.trace, focus.step, tr("The model")), tip)


def backward_lead(focus: Focus) -> Lead:
    text = tr(
        "The gradient of the loss has come back to {token}. All steps share the same weights, so "
        "each step adds one term to their gradient.",
        token=mention(focus.token),
    )
    return Lead(text)


def _clamp(focus: Focus) -> str:
    clamped = focus.layer.held(focus.step, focus.unit)
    for name in (each.name for each in reversed(focus.cell.quantities)):
        if name in clamped and focus.has(name):
            text = phrase("A what-if change sets the {quantity} of unit {unit} to {value}.")
            if others := focus.layer.units_held(focus.step, name) - 1:
                text = phrase(
                    "What-if changes set the {quantity} of unit {unit} to {value}, and that of "
                    "{count:,} other unit(s) too."
                )
            return tr(
                text,
                count=others,
                quantity=tr(QUANTITY_NAMES[name]),
                unit=focus.unit + 1,
                value=number(focus.reading[name]),
            )
    return ""


def _reading_back(focus: Focus) -> str:
    """Where attention looks or, without attention, that a decoder has nothing to look back at."""
    trace, step = focus.run.trace, focus.step
    if trace.attention is not None:
        most = int(trace.attention[step].argmax())
        return tr(
            "At {token}, attention gives {share} of its weight to step {step}, {other}.",
            token=mention(focus.token),
            share=percent(trace.attention[step, most]),
            step=most + 1,
            other=mention(trace.tokens[most]),
        )
    if step and step == trace.model.task.bottleneck(trace.sequence):
        return tr(
            "This is the bottleneck: all {count:,} digit(s) must now fit in the state of "
            "{units:,} units, since the model cannot look back.",
            count=step,
            units=sum(layer.cell.units for layer in trace.layers),
        )
    return ""


def _deed(focus: Focus) -> str:
    cell, reading = focus.cell, focus.reading
    share, added = reading.get(cell.memory_gate or "", 0), reading.get("added", 0)
    had_memory = abs(reading["old"]) >= SLIGHT
    if not cell.memory_gate:
        deed = "rewritten"
    elif abs(added) >= SLIGHT:
        deed = "replaced" if had_memory and share < OPEN else "stored"
    elif had_memory:
        deed = "kept" if share >= NEARLY_ALL else "faded" if share >= 1 - NEARLY_ALL else "erased"
    else:
        deed = "empty"
    values = {"old": reading["old"], "new": reading[cell.memory], "added": added}
    numbers = {name: number(value) for name, value in values.items()}
    token = mention(focus.token)
    return tr(DEEDS[deed], token=token, unit=focus.unit + 1, share=percent(share), **numbers)


def _with_meaning(focus: Focus, meaning: Meaning) -> Lead:
    memory, tokens = focus.layer[focus.cell.memory][:, focus.unit], focus.run.trace.tokens
    now = float(memory[focus.step])
    holds, held = meaning.of(now), meaning.of(focus.reading["old"])
    since, gate = focus.step, focus.cell.memory_gate
    while holds and since and memory[since - 1] * now > 0 and abs(memory[since - 1]) >= CLEAR:
        if gate and focus.layer[gate][since, focus.unit] < OPEN:
            break  # this step wrote the memory anew, although its sign stayed
        since -= 1
    if not holds:
        text = phrase("At {token}, unit {unit} holds neither {positive} nor {negative}.")
        text = phrase("At {token}, unit {unit} has lost {meaning}.") if held else text
    elif focus.layer.held(since, focus.unit):
        text = phrase("A what-if change gave unit {unit} {meaning} at {token}. It still holds it.")
    elif since == focus.step:
        text = phrase("Unit {unit} has just stored {meaning}, at {token}.")
    else:
        text = phrase(
            "Unit {unit} stored {meaning} at {token}, and still holds it {count:,} step(s) later."
        )
    words = {"meaning": holds or held, "positive": meaning.of(1), "negative": meaning.of(-1)}
    text = tr(
        text,
        unit=focus.unit + 1,
        token=mention(tokens[since]),
        count=focus.step - since,
        **{name: quoted(word) if " " in word else word for name, word in words.items()},
    )
    return Lead(text, ((holds, "positive" if now > 0 else "negative"),) if holds else ())


def _shows(focus: Focus) -> str:
    """When the output gate opens on a memory that it hid a step ago."""
    if "output_gate" not in focus.reading or not focus.layer.position(focus.step):
        return ""
    before = focus.layer["output_gate"][focus.step + (1 if focus.cell.reverse else -1), focus.unit]
    opens = before < OPEN <= focus.reading["output_gate"]
    is_worth_showing = abs(focus.reading[focus.cell.memory]) >= CLEAR
    return tr("Its output gate now shows it.") if opens and is_worth_showing else ""


def _tip(focus: Focus) -> str:
    run, at = focus.run, focus.run.differs_at
    if run.contrast is None or at is None or focus.step != run.trace.asked_step:
        return ""
    is_cue = at == run.trace.cue() and run.contrast.tokens[at].isalpha()
    return tr("Try {token}.", token=mention(run.contrast.tokens[at])) if is_cue else ""
