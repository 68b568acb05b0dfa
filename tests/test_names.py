"""One name means one class, but for a cell's step and its two halves."""

import ast
from collections import defaultdict
from pathlib import Path

from lstmsim.cells import CELLS

ROOT = Path(__file__).parents[1]


def test_no_two_classes_have_one_name():
    places = defaultdict(list)
    for path in (*ROOT.glob("lstmsim/**/*.py"), *ROOT.glob("ui/**/*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ClassDef):
                is_a_cells_own = path.parent.name in ("nn", "cells") and path.stem in CELLS
                places[node.name].append("cell" if is_a_cells_own else str(path.relative_to(ROOT)))
    assert {"Trace", "Window"} <= places.keys()
    assert {name: found for name, found in places.items() if len(set(found)) > 1} == {}
