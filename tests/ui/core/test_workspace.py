from typing import get_args, get_type_hints

from lstmsim.state import SideName, State, StateFields, ViewName
from lstmsim_ui.shell.views import SIDES, VIEWS


def test_the_fields_that_mypy_lets_an_update_set_are_those_of_the_state():
    assert get_type_hints(StateFields) == get_type_hints(State)


def test_every_view_and_side_panel_that_a_state_can_name_exists():
    assert set(VIEWS) == set(get_args(ViewName))
    assert {"", *SIDES} == set(get_args(SideName))
