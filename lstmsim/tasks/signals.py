"""Examples for a model of one number a step that has no task."""

from lstmsim.model.readers import Reader
from lstmsim.model.task_info import Example, TaskInfo
from lstmsim.support.language import phrase


class Signals(TaskInfo):
    examples = (
        Example(phrase("One pulse"), "0 0 1 0 0 0 0 0 0 0 0 0", ("1", "-1")),
        Example(phrase("A step"), "0 0 0 1 1 1 1 1 1 1 1 1", ("1", "0")),
        Example(phrase("A wave"), "0 0.7 1 0.7 0 -0.7 -1 -0.7 0 0.7 1 0.7", ("1", "-1")),
    )

    @classmethod
    def suits(cls, reader: Reader) -> bool:
        return reader.is_series and reader.numbers_per_step == 1
