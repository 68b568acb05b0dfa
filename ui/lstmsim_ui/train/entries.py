"""What can be done to a race or a sweep in the document's list. Each action can be undone."""

import dataclasses
from functools import partial

from msgspec.structs import replace

from lstmsim.support.language import tr
from lstmsim.training.sweep import SweepResult
from lstmsim_ui.core.undo import Undoable
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.train.pages import turn_to
from lstmsim_ui.train.sweeper import Sweeper
from lstmsim_ui.train.trainer import Trainer


def reopen(workspace: Workspace, number: int) -> None:
    trainer, title = workspace.service(Trainer), tr("Reopen")
    entry = workspace.document.entries[number]
    settings, result = entry.settings, entry.result
    workspace.undo_stack.beginMacro(title)
    if isinstance(result, SweepResult):
        workspace.document.sweep_chosen = number
        trainer.change(lambda _: settings)
        gaps = result.sweep.gaps or workspace.state.sweep.gaps
        workspace.edit(title, sweep=replace(result.sweep, gaps=gaps))
        turn_to(workspace, "sweep" if result.sweep.gaps else "seeds")
    else:
        page = "accuracy" if settings.page in ("sweep", "seeds") else settings.page
        trainer.switch(title, number, replace(settings, page=page))
        turn_to(workspace, page)
    workspace.undo_stack.endMacro()


def rename(workspace: Workspace, number: int, name: str) -> None:
    """An empty name brings the numbered one back."""
    entry = workspace.document.entries.get(number)
    if entry and name not in (entry.title, entry.name):
        call = partial(_set_name, workspace, number)
        workspace.undo_stack.push(
            Undoable(tr("Rename"), lambda: call(name), lambda: call(entry.name))
        )


def delete(workspace: Workspace, number: int) -> None:
    trainer, title = workspace.service(Trainer), tr("Delete")
    entry = workspace.document.entries[number]

    def take_out() -> None:
        nonlocal entry  # a race may have gone on since
        entry = workspace.document.entries.pop(number)
        workspace.refresh()

    def put_back() -> None:
        workspace.document.put(entry)
        workspace.refresh()

    workspace.undo_stack.beginMacro(title)
    if number == trainer.number:
        trainer.switch(title, None, trainer.settings)
    else:
        workspace.service(Sweeper).stop_if_on(number)
    workspace.undo_stack.push(Undoable(title, take_out, put_back))
    workspace.undo_stack.endMacro()
    workspace.noticed.emit(tr("Deleted {name}. Ctrl+Z brings it back.", name=entry.title))


def _set_name(workspace: Workspace, number: int, name: str) -> None:
    document = workspace.document
    document.put(dataclasses.replace(document.entries[number], name=name))
