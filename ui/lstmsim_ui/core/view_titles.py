"""The tabs, in order."""

from lstmsim.state import ViewName
from lstmsim.support.language import phrase

VIEW_TITLES: dict[ViewName, str] = {
    "step": phrase("Step"),
    "gradients": phrase("Gradients"),
    "train": phrase("Train"),
    "lessons": phrase("Lessons"),
}
