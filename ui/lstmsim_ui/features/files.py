"""Saving and opening work."""

from lstmsim_ui.actions import Feature


class Files(Feature):
    pass
