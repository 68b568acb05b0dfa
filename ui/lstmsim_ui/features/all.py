"""The window's features, in the order of their menu entries and of their claim on a file."""

from lstmsim_ui.actions import Feature
from lstmsim_ui.features.appearance import Appearance
from lstmsim_ui.features.figures import Figures
from lstmsim_ui.features.files import Files
from lstmsim_ui.features.help import Help
from lstmsim_ui.features.importing import Importing
from lstmsim_ui.features.lessons import Lessons
from lstmsim_ui.features.navigation import Navigation
from lstmsim_ui.features.presenter import Presenter
from lstmsim_ui.features.quit import Quit
from lstmsim_ui.features.training import Training

FEATURES: tuple[type[Feature], ...] = (
    Files,
    Importing,
    Lessons,
    Training,
    Figures,
    Quit,
    Navigation,
    Presenter,
    Appearance,
    Help,
)
