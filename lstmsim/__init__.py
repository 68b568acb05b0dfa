"""Recurrent networks that show their working: every gate, state and gradient.

>>> import lstmsim
>>> trace = lstmsim.load("agreement-lstm").run("The cats, which already ate, were full.")
>>> trace.layers[0]["forget_gate"].shape
(10, 16)
"""

from lstmsim.formats.catalogue import load
from lstmsim.formats.model_file import save
from lstmsim.model.backward import backward
from lstmsim.model.gradients import Gradients, gradients_of
from lstmsim.model.model import Model
from lstmsim.model.trace import Trace
from lstmsim.support.errors import InputError
from lstmsim.tasks import TASKS
from lstmsim.training.request import score, train
from lstmsim.what_if.influence import Influence, influence
from lstmsim.window import show

__version__ = "3.0.0"
__all__ = [
    "TASKS",
    "Gradients",
    "Influence",
    "InputError",
    "Model",
    "Trace",
    "backward",
    "gradients_of",
    "influence",
    "load",
    "save",
    "score",
    "show",
    "train",
]
