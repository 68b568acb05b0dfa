"""Data flows one way."""

import re
from pathlib import Path

SOURCE = Path(__file__).parents[2] / "ui" / "lstmsim_ui"


def test_only_its_owner_emits_a_changed_signal():
    lines = [line for path in SOURCE.rglob("*.py") for line in path.read_text("utf-8").splitlines()]
    assert {owner for line in lines for owner in re.findall(r"([\w.)]+)\.changed\.emit", line)} == {
        "self"
    }
