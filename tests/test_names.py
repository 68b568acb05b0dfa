"""One name means one class."""

import ast
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[1]
EACH_CELL_HAS = ("Step", "Derivatives")


def test_no_two_classes_have_one_name():
    places = defaultdict(list)
    for path in (*ROOT.glob("lstmsim/**/*.py"), *ROOT.glob("ui/**/*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ClassDef):
                is_a_cells_own = path.parent.name == "cells" and node.name in EACH_CELL_HAS
                places[node.name].append("cells" if is_a_cells_own else str(path.relative_to(ROOT)))
    assert {"Trace", "Window"} <= places.keys()
    assert {name: found for name, found in places.items() if len(set(found)) > 1} == {}
