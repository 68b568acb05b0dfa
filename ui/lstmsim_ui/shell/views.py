"""The tabs and the side panels, in order. Each is imported on first use, for a quick start."""

from collections.abc import Iterator
from pkgutil import iter_modules, resolve_name
from typing import NamedTuple

from lstmsim.state import SideName, ViewName
from lstmsim.support.language import phrase
from lstmsim_ui import step
from lstmsim_ui.core.panel import Panel


class Pane(NamedTuple):
    title: str
    path: str
    """Its class, within `lstmsim_ui`. It is made from the workspace alone."""
    key: str
    uses_model: bool = True
    """Whether the top bar offers the model menus and side panels with it."""

    def load(self) -> type:
        kind: type = resolve_name(f"lstmsim_ui.{self.path}")
        return kind


VIEWS: dict[ViewName, Pane] = {
    "step": Pane(phrase("Step"), "step.view:StepView", "Ctrl+1"),
    "predict": Pane(phrase("Predict"), "predict.view:PredictView", "Ctrl+2"),
    "gradients": Pane(phrase("Gradients"), "gradients.view:GradientsView", "Ctrl+3"),
    "train": Pane(phrase("Train"), "train.view:TrainView", "Ctrl+4", uses_model=False),
    "lessons": Pane(phrase("Lessons"), "lessons.view:LessonsView", "Ctrl+5", uses_model=False),
}
SIDES: dict[SideName, Pane] = {
    "what-if": Pane(phrase("What if"), "what_if.panel:WhatIfPanel", "W"),
    "model": Pane(phrase("About this model"), "models.health:HealthPanel", "H"),
}


def card_names() -> set[str]:
    for pane in (*VIEWS.values(), *SIDES.values()):
        pane.load()  # which defines its cards' classes, but for those that Step imports late
    for module in iter_modules(step.__path__):
        resolve_name(f"{step.__name__}.{module.name}")
    return set(_names(Panel))


def _names(kind: type[Panel]) -> Iterator[str]:
    for subclass in kind.__subclasses__():
        if hasattr(subclass, "name"):
            yield subclass.name
        yield from _names(subclass)
