"""Where each cell's parts stand. The memory runs along the top, the inputs along the bottom."""

from lstmsim.cells import CELLS, CellName
from lstmsim.support.language import phrase
from lstmsim_ui.diagrams.parts import WIDTH, Box, Operator, Part, Point, Readout, Symbol, Wire

TOP, MIDDLE, BOXES, BUS = 52, 126, 206, 274
BOX_TOP, BOX_BOTTOM, RADIUS = BOXES - 33, BOXES + 33, 18
LEFT, RIGHT = 4, WIDTH - 4
TOKEN_AT = (150, 324)
KEPT, ADDED, BIAS = phrase("kept {value}"), phrase("added {value}"), phrase("bias {value}")
HIDDEN, CELL, PREACTIVATION = "hidden_state", "cell_state", "hidden_state_preactivation"


def _ends(state: str, letter: str, y: float) -> list[Part]:
    """A state's symbol and value where it enters and where it leaves."""
    return [
        Symbol((LEFT, y - 29), f"{letter}_{{t-1}}", state),
        Readout((LEFT, y + 27), f"previous_{state}", state, align="left"),
        Symbol((RIGHT, y - 29), f"{letter}_t", state, state, "right"),
        Readout((RIGHT, y + 27), state, state, state, align="right"),
    ]


def _boxes(**places: float) -> list[Part]:
    """Boxes that feed on the bus, and the token's way into it."""
    parts: list[Part] = [
        Wire(((132, 336), (132, BUS), (max(places.values()), BUS)), HIDDEN, head=False),
        Symbol((122, TOKEN_AT[1]), "x_t", HIDDEN, align="right"),
    ]
    for quantity, x in places.items():
        parts += [
            Wire(((x, BUS + 1), (x, BOX_BOTTOM)), HIDDEN, head=False),
            Box((x, BOXES), quantity),
        ]
    return parts


def _keep_and_add(
    state: str, gate: str, at: float, add: float, end: float = RIGHT, total: str = ""
) -> list[Part]:
    """The memory's path: multiplied by a gate at `at`, added to at `add` to give `total`."""
    total = total or state
    return [
        Wire(((LEFT, TOP), (at - RADIUS, TOP)), state, carries=f"previous_{state}"),
        Wire(((at, BOX_TOP), (at, TOP + RADIUS)), gate, gate, gate),
        Wire(((at, TOP), (add - RADIUS, TOP)), state, state, "kept"),
        Wire(((add, MIDDLE), (add, TOP + RADIUS)), state, state, "added"),
        Wire(((add, TOP), (end, TOP)), state, state, total),
        Wire(((add, BOX_TOP), (add, MIDDLE + RADIUS)), "candidate", "candidate", "candidate"),
        Operator((at, TOP), "×", gate, gate),
        Operator((add, TOP), "+", state, state),
        Readout(((at + add) / 2, TOP - 23), "kept", state, state, KEPT, adds_to=total),
        Readout((add + 14, (TOP + MIDDLE) / 2 + 3), "added", state, state, ADDED, "left", total),
    ]


def _let_in(at: float, add: float) -> list[Part]:
    gate = "input_gate"
    return [
        Wire(((at, BOX_TOP), (at, MIDDLE), (add - RADIUS, MIDDLE)), gate, gate, gate),
        Operator((add, MIDDLE), "×", gate, gate),
    ]


def _one_minus(gate: str, rest: str, role: str, span: Point, caption: str) -> list[Part]:
    """1 − gate, on the way from the gate's wire to the candidate's."""
    (at, add), middle = span, span[0] + 54
    return [
        Wire(((at, MIDDLE), (middle - 30, MIDDLE)), gate, gate, gate, head=False),
        Wire(((middle, MIDDLE), (add - RADIUS, MIDDLE)), role, role, rest),
        Operator((middle, MIDDLE), "1 −", role, role),
        Readout(((middle + add) / 2 + 4, MIDDLE - 22), rest, role, role, caption),
    ]


# What an LSTM and its variants share: the cell state's path, and the output.
_CELL_STATE: list[Part] = [
    Wire(((LEFT, BUS), (132, BUS)), HIDDEN, head=False),
    Wire(((640, TOP), (640, 88)), CELL, HIDDEN, CELL),
    Wire(((640, 104), (640, 154 - RADIUS)), CELL, HIDDEN, "squashed"),
    Wire(
        ((538, BOX_TOP), (538, 154), (640 - RADIUS, 154)),
        "output_gate",
        "output_gate",
        "output_gate",
    ),
    Wire(((640, 154), (640, BUS), (RIGHT, BUS)), HIDDEN, HIDDEN, HIDDEN),
    *_keep_and_add(CELL, "forget_gate", 172, 416),
    Operator((640, 104), "f", CELL, HIDDEN),
    Operator((640, 154), "×", "output_gate", HIDDEN),
    *_ends(CELL, "c", TOP),
    *_ends(HIDDEN, "h", BUS),
]

_LSTM: list[Part] = [
    *_boxes(forget_gate=172, input_gate=294, candidate=416, output_gate=538),
    *_CELL_STATE,
    *_let_in(294, 416),
]

_PEEPHOLE: list[Part] = [
    Wire(((134, TOP), (134, BOX_TOP)), CELL, "forget_gate"),
    Wire(((134, 142), (262, 142), (262, BOX_TOP)), CELL, "input_gate"),
    Wire(((574, TOP), (574, BOX_TOP)), CELL, "output_gate"),
    Symbol((126, 150), "p_f", CELL, "forget_gate", "right"),
    Symbol((228, 120), "p_i", CELL, "input_gate", "centre"),
    Symbol((566, 126), "p_o", CELL, "output_gate", "right"),
    *_LSTM,
]

_COUPLED: list[Part] = [
    *_boxes(forget_gate=172, candidate=416, output_gate=538),
    *_one_minus("forget_gate", "input_gate", "input_gate", (172, 416), phrase("input {value}")),
    *_CELL_STATE,
    Operator((416, MIDDLE), "×", "input_gate", "input_gate"),
]

_RECURRENCE = Wire(((108, TOP), (108, BUS), (132, BUS)), HIDDEN, head=False)

_BLEND: list[Part] = [
    *_one_minus("update_gate", "replaced", "update_gate", (220, 546), phrase("update {value}")),
    *_keep_and_add(HIDDEN, "update_gate", 220, 546),
    Operator((546, MIDDLE), "×", "update_gate", HIDDEN),
    *_ends(HIDDEN, "h", TOP),
]

_GRU: list[Part] = [
    _RECURRENCE,
    *_boxes(update_gate=220, reset_gate=374, candidate=546),
    Wire(((374 + 56, BOXES), (546 - 56, BOXES)), "reset_gate", "reset_gate", "reset_gate"),
    *_BLEND,
]

_RNN: list[Part] = [
    Wire(((LEFT, MIDDLE), (190, MIDDLE)), HIDDEN, carries="previous_hidden_state"),
    Wire(((220, MIDDLE), (400 - RADIUS, MIDDLE)), HIDDEN, HIDDEN, "hidden_state_recurrent"),
    Wire(((132, 336), (132, 240), (190, 240)), HIDDEN),
    Wire(((220, 240), (400, 240), (400, MIDDLE + RADIUS)), HIDDEN, HIDDEN, "hidden_state_input"),
    Wire(((400, 66), (400, MIDDLE - RADIUS)), HIDDEN, HIDDEN, "hidden_state_bias"),
    Wire(((400, MIDDLE), (580 - 56, MIDDLE)), HIDDEN, HIDDEN, PREACTIVATION),
    Wire(((580, MIDDLE), (RIGHT, MIDDLE)), HIDDEN, HIDDEN, HIDDEN),
    Operator((220, MIDDLE), "× W", HIDDEN, HIDDEN),
    Operator((220, 240), "× W", HIDDEN, HIDDEN),
    Operator((400, MIDDLE), "+", HIDDEN, HIDDEN),
    Box((580, MIDDLE), HIDDEN),
    Readout((312, MIDDLE - 23), "hidden_state_recurrent", HIDDEN, HIDDEN, adds_to=PREACTIVATION),
    Readout((312, 240 - 23), "hidden_state_input", HIDDEN, HIDDEN, adds_to=PREACTIVATION),
    Readout((400, 48), "hidden_state_bias", HIDDEN, HIDDEN, BIAS, adds_to=PREACTIVATION),
    Readout((466, MIDDLE - 23), PREACTIVATION, HIDDEN, HIDDEN),
    Symbol((122, TOKEN_AT[1]), "x_t", HIDDEN, align="right"),
    *_ends(HIDDEN, "h", MIDDLE),
]

_SIMPLIFIED: list[Part] = [
    *_boxes(forget_gate=190, input_gate=330, candidate=470),
    Wire(((630, TOP), (RIGHT, TOP)), HIDDEN, HIDDEN, HIDDEN),
    *_keep_and_add(HIDDEN, "forget_gate", 190, 470, 600, "mixed"),
    *_let_in(330, 470),
    Operator((630, TOP), "f", HIDDEN, HIDDEN),
    Readout((540, TOP - 23), "mixed", HIDDEN, HIDDEN),
    *_ends(HIDDEN, "h", TOP),
]

LAYOUTS: dict[CellName, list[Part]] = {
    "lstm": _LSTM,
    "gru": _GRU,
    "rnn": _RNN,
    "simplified": _SIMPLIFIED,
    "peephole": _PEEPHOLE,
    "coupled": _COUPLED,
    "mingru": [*_boxes(update_gate=220, candidate=546), *_BLEND],
}
assert LAYOUTS.keys() == CELLS.keys(), "each cell needs a layout"
