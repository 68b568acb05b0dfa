"""Theme, text size, notation and language."""

from functools import partial

from PySide6.QtWidgets import QMenu

from lstmsim.support.language import tr
from lstmsim_ui.core.commands import Command
from lstmsim_ui.core.preferences import LARGEST_ZOOM, SMALLEST_ZOOM, remember
from lstmsim_ui.shell.window import ShellFeature
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.menus import add_option


class Appearance(ShellFeature):
    def commands(self) -> list[Command]:
        return [
            Command(
                "zoom_in", tr("Larger text"), "view", partial(self._zoom, 0.1), ["Ctrl++", "Ctrl+="]
            ),
            Command("zoom_out", tr("Smaller text"), "view", partial(self._zoom, -0.1), ["Ctrl+-"]),
            Command(
                "zoom_reset",
                tr("Normal text size"),
                "view",
                partial(self._choose, zoom=1.0),
                ["Ctrl+0"],
            ),
            Command(
                "toggle_theme", tr("Switch light and dark"), "", self._toggle_theme, ["Ctrl+D"]
            ),
            Command("toggle_notation", tr("Switch notation"), "", self._toggle_notation, ["N"]),
        ]

    def extend_menu(self, name: str, menu: QMenu) -> None:
        if name != "view":
            return
        system = tr("System default")
        choices = {
            ("theme", tr("Theme")): {"system": system, "light": tr("Light"), "dark": tr("Dark")},
            ("notation", tr("Notation")): {"olah": "Olah: fₜ, hₜ", "ng": "Ng: Γ⟨t⟩, a⟨t⟩"},
            ("language", tr("Language")): {"system": system, "en": "English", "zh": "简体中文"},
        }
        for (field, title), options in choices.items():
            submenu = menu.addMenu(title)
            current = getattr(self.window.preferences, field)
            for value, text in options.items():
                add_option(submenu, text, partial(self._choose, **{field: value}), value == current)

    def _choose(self, **fields: object) -> None:
        remember(**fields)
        self.window.prefer(**fields)

    def _zoom(self, by: float) -> None:
        zoom = round(self.window.preferences.zoom + by, 1)
        self._choose(zoom=min(max(zoom, SMALLEST_ZOOM), LARGEST_ZOOM))

    def _toggle_theme(self) -> None:
        self._choose(theme="light" if theme.look().dark else "dark")

    def _toggle_notation(self) -> None:
        self._choose(notation="ng" if theme.look().notation == "olah" else "olah")
