"""The arithmetic card's equations and numbers, read as a student would, against the engine."""

import math
import re

import numpy as np
import pytest

import calculator
import lstmsim
from lstmsim.model.model import Model
from lstmsim.model.readers import Numbers
from lstmsim.session.focus import Focus, Run
from lstmsim.support.language import number
from lstmsim.support.notation import rewrite
from lstmsim_ui.step.arithmetic import latex_of, sum_rows, worked_out
from references import KINDS, random_network

# What the letters mean in Olah's article and in Ng's course. The cells are not asked.
MEANINGS = {
    "forget_gate": ("f_t", r"\Gamma_f^t"),
    "input_gate": ("i_t", r"\Gamma_i^t"),
    "output_gate": ("o_t", r"\Gamma_o^t"),
    "reset_gate": ("r_t", r"\Gamma_r^t"),
    "let_in": ("z_t", r"\Gamma_u^t"),
    "candidate": (r"\tilde{[chx]}_t", r"\tilde{[cax]}^t"),
    "cell_state": ("c_t", "c^t"),
    "hidden_state": ("h_t", "a^t"),
    "old_cell_state": ("c_{t-1}", "c^t-1"),
    "old_hidden_state": ("h_{t-1}", "a^t-1"),
    "x": ("x_t", "x^t"),
}
BLOCKS = {"f": "forget_gate", "i": "input_gate", "o": "output_gate", "r": "reset_gate"}
BLOCKS |= {"k": "update_gate", "c": "candidate", "x": "candidate"}
BLOCKS |= {"h": "hidden_state", "a": "hidden_state"}
FUNCTIONS = {"σ": lambda z: 1 / (1 + np.exp(-z)), "tanh": np.tanh}


def trace_of(cell, options):
    rows = 2 * np.random.default_rng(0).standard_normal((12, 3))
    return Model(random_network(cell, **options), Numbers(3)).run(str(rows.tolist())[1:-1])


def as_python(latex, notation):
    text = re.sub(r"\{\\color\{#\w+\} ((?:[^{}]|\{[^{}]*\})*)\}", r"\1", latex)
    text = re.sub(r"\^\{\\langle (\S+) \\rangle\}", r"^\1", rewrite(text, notation))
    for name, spellings in MEANINGS.items():
        pattern = re.escape(spellings[notation == "ng"]).replace(r"\[", "[").replace(r"\]", "]")
        text = re.sub(rf"(?<![\w\\]){pattern}(?![\w-])", name, text)
    text = re.sub(r"W_(\w) \[(\w+), (\w+)\]", r"U_\1 \2 + W_\1 \3", text)
    text = re.sub(r"([UW]_\w) ", r"\1 @ ", text)
    return text.replace(r"\odot", "*").replace(r"\sigma", "σ").replace(r"\tanh", "tanh")


def values_at(layer, step):
    cell = layer.cell
    values = {q.name: layer[q.name][step] for q in cell.quantities}
    values |= {f"old_{name}": layer[name][step - 1] for name in cell.states}
    values |= {"x": layer.run.inputs[step, :, 0], "let_in": 1 - values.get("update_gate", 0)}
    for letter, block in BLOCKS.items():
        if block in cell.blocks:
            rows = cell.rows(block)
            values[f"W_{letter}"] = cell.input_weights[rows]
            values[f"U_{letter}"] = cell.hidden_weights[rows]
            values[f"b_{letter}"] = cell.input_bias[rows] + (
                cell.hidden_bias[rows] if cell.has_hidden_weights else 0
            )
    if getattr(cell, "reset_after", False):
        values |= {"b_c": cell.input_bias[-4:], "b_u": cell.hidden_bias[-4:]}
    if cell.name == "peephole":
        values |= zip(("p_i", "p_f", "p_o"), np.split(cell.peephole_weights, 3), strict=True)
    return values


@pytest.mark.parametrize("notation", ["olah", "ng"])
@pytest.mark.parametrize(("cell", "options"), KINDS)
def test_each_typeset_equation_holds_for_the_engines_vectors(cell, options, notation):
    (layer,) = trace_of(cell, options).layers
    names = FUNCTIONS | values_at(layer, 2)
    for formula in (formula for stage in layer.cell.stages for formula in stage.formulas):
        for side in as_python(latex_of(layer.cell, formula), notation).split(" = "):
            np.testing.assert_allclose(eval(side, names), layer[formula.result][2], err_msg=side)


def calculate(text):
    return eval(calculator.as_python(text.strip("=≈ ")), dict(FUNCTIONS))


def each_focus(trace):
    units = trace.layers[0].cell.units
    return (Focus(Run("", trace, 0), t, None, u) for t, u in np.ndindex(len(trace), units))


TRACES = [trace_of(*kind) for kind in KINDS]
TRACES += [lstmsim.load("agreement-lstm").run("The cats, which already ate, were full.")]


@pytest.mark.parametrize("trace", TRACES)
def test_the_numbers_shown_give_the_result_shown(trace):
    for focus in each_focus(trace):
        for formula in (formula for stage in focus.cell.stages for formula in stage.formulas):
            worked, result = ("".join(p[0] for p in line) for line in worked_out(focus, formula))
            value = focus.layer[formula.result][focus.step, focus.unit]
            assert f"≈ {number(calculate(worked))}" == result == f"≈ {number(value)}", worked


@pytest.mark.parametrize("trace", TRACES)
def test_a_gates_parts_add_up_to_the_sum_shown_and_that_gives_the_gate(trace):
    for focus in each_focus(trace):
        for block in focus.cell.blocks:
            *parts, (_, total, _), (function, result, _) = sum_rows(focus, block)
            total, added = total.strip(), math.fsum(calculate(text) for _, text, _ in parts)
            assert abs(added - calculate(total)) <= 0.5001 * 10 ** -len(total.partition(".")[2])
            assert number(calculate(function if "(" in function else total)) == result.strip()
