"""The window's features, in the order of their menu entries and of their claim on a file."""

from lstmsim_ui.core.commands import Feature
from lstmsim_ui.files.commands import Files
from lstmsim_ui.files.figure_commands import Figures
from lstmsim_ui.lessons.commands import Lessons
from lstmsim_ui.models.commands import Importing
from lstmsim_ui.predict.commands import Predicting
from lstmsim_ui.shell.appearance import Appearance
from lstmsim_ui.shell.help import Help
from lstmsim_ui.shell.navigation import Navigation
from lstmsim_ui.shell.presenter import Presenter
from lstmsim_ui.train.commands import Training

FEATURES: tuple[type[Feature], ...] = (
    Files,
    Importing,
    Lessons,
    Training,
    Predicting,
    Figures,
    Navigation,
    Presenter,
    Appearance,
    Help,
)
