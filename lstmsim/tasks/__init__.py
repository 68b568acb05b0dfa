"""Sources of training data. Each file holds one."""

from lstmsim.tasks.agreement import Agreement
from lstmsim.tasks.base import Batch, Task

TASKS: dict[str, Task] = {task.name: task for task in (Agreement(),)}

__all__ = ["TASKS", "Batch", "Task"]
