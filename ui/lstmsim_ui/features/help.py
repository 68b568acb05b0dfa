"""The sheet of shortcuts, and the version."""

from lstmsim_ui.actions import Feature


class Help(Feature):
    pass
