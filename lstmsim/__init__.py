"""Recurrent networks that show their working: every gate, state and gradient.

>>> import lstmsim
>>> trace = lstmsim.load("agreement-lstm").run("The cats, which already ate, were full.")
>>> trace.layers[0]["forget_gate"].shape
(10, 16)
"""

from lstmsim.catalogue import load
from lstmsim.errors import InputError
from lstmsim.formats.model_file import save
from lstmsim.gradients import Gradients, gradients_of
from lstmsim.model import Model
from lstmsim.trace import Trace

__version__ = "1.0.0"
__all__ = ["Gradients", "InputError", "Model", "Trace", "gradients_of", "load", "save"]
