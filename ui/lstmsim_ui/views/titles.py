"""The tabs, in order."""

from lstmsim.language import phrase
from lstmsim.state import ViewName

VIEW_TITLES: dict[ViewName, str] = {
    "step": phrase("Step"),
    "gradients": phrase("Gradients"),
    "train": phrase("Train"),
    "lessons": phrase("Lessons"),
}
