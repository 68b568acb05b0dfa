"""Playing and writing lessons."""

from lstmsim_ui.actions import Feature


class Lessons(Feature):
    pass
