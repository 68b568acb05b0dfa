"""Training commands, and the user's own data."""

from lstmsim_ui.actions import Feature


class Training(Feature):
    pass
