"""Pictures for slides."""

from lstmsim_ui.actions import Feature


class Figures(Feature):
    pass
