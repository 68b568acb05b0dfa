"""The tasks, one to a file. Importing a task registers it for `model.task`."""

from lstmsim.tasks.adding import Adding
from lstmsim.tasks.agreement.fixed_gap import AgreementGap
from lstmsim.tasks.agreement.running_text import Agreement
from lstmsim.tasks.base import Batch, Task
from lstmsim.tasks.brackets import Brackets
from lstmsim.tasks.chinese import Chinese
from lstmsim.tasks.counting import Counting
from lstmsim.tasks.english import English
from lstmsim.tasks.first_symbol import FirstSymbol
from lstmsim.tasks.hello import Hello
from lstmsim.tasks.reverse import Reverse
from lstmsim.tasks.signals import Signals
from lstmsim.tasks.tang import Tang
from lstmsim.tasks.verbs.info import VerbInfo
from lstmsim.tasks.wave import Wave

TASKS: dict[str, Task] = {
    task.name: task()
    for task in (AgreementGap, Agreement, FirstSymbol, Adding, Brackets, Counting, Wave, Reverse)
}

__all__ = ["TASKS", "Batch", "Chinese", "English", "Hello", "Signals", "Tang", "Task", "VerbInfo"]
