import threading

import pytest
from PySide6.QtCore import QObject

from lstmsim.support.errors import InputError
from lstmsim_ui.core import worker
from lstmsim_ui.core.background import Background


@pytest.fixture
def owner(application):
    yield QObject()
    worker.stop_all()


def refuse():
    raise InputError("No.")


def test_quick_work_is_done_once_and_on_the_spot(owner):
    own = Background(owner, pytest.fail)
    assert own.get("a", lambda: iter([1, 2]), seconds=0) == 2
    assert own.get("a", pytest.fail, seconds=0) == 2
    assert own.get("b", refuse, seconds=0) is None
    assert (own.status, own.latest) == ("No.", 2)


def test_the_result_is_never_that_of_an_earlier_key(owner):
    seen = []
    own = Background(owner, lambda: seen.append(own.result))
    own.get("a", lambda: "A", seconds=0)
    assert own.get("b", lambda: "B") is None
    assert (own.status, own.latest) == ("Working…", "A")
    own.get("c", lambda: "C")
    worker.settle()
    assert seen == ["C"]
    own.get("d", refuse)
    worker.settle()
    assert (seen, own.status) == (["C", None], "No.")


def test_trailing_work_is_finished_before_the_newest_begins(owner):
    seen, gate = [], threading.Event()
    own = Background(owner, lambda: seen.append((own.latest, own.result)), trailing=True)
    own.get("a", lambda: gate.wait() and "A")
    own.get("b", pytest.fail)
    own.get("c", lambda: "C")
    gate.set()
    worker.settle()
    assert seen == [("A", None), ("C", "C")]
