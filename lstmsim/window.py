"""Opening the window from a program. It runs in a process of its own, so nothing here needs Qt."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, get_args

import numpy as np

from lstmsim.formats import catalogue
from lstmsim.model.model import Model
from lstmsim.model.readers.arrays import as_steps
from lstmsim.model.readers.numbers import as_text
from lstmsim.session.document import Document
from lstmsim.session.experiment import save_experiment
from lstmsim.session.library import Library
from lstmsim.state import State, ViewName
from lstmsim.support.arguments import wrong
from lstmsim.support.errors import InputError

OPENED = "lstmsim is open"
"""The line with which the window's process says that it has read the file."""


def show(model: Any, text: Any = None, view: ViewName = "step") -> "subprocess.Popen[str]":
    """Open a model (or what `load` takes) in the window, on a sequence (what `run` takes).

    It returns once the window is open, and the window outlives the program. To wait until it is
    closed, call `wait()` on the result.
    """
    document = document_for(model, text, view)
    with TemporaryDirectory() as folder:
        save_experiment(document, path := Path(folder, "shown.lstmsim"), whole=True)
        # In a session of its own, the window survives the interrupt of a notebook's kernel.
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "lstmsim_ui.cli.show", path],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )
        said = ""
        assert process.stdout
        with process.stdout as lines:
            for line in lines:
                if line.strip() == OPENED:
                    return process
                said += line
    status = process.wait()
    raise InputError(said.strip() or f"The window did not open (exit status {status}).")


def document_for(source: Any, text: Any, view: ViewName) -> Document:
    if not isinstance(view, str) or view not in get_args(ViewName):
        raise wrong("view", f"one of {', '.join(get_args(ViewName))}", view)
    library, model = Library(), source if isinstance(source, Model) else catalogue.load(source)
    name = next((name for name in catalogue.STORED if catalogue.load(name) is model), "")
    name = name or library.add(_name(source, model), model)
    typed = model.examples[0].text if text is None else _typed(model, text)
    model.run(typed)  # any problem is the caller's to see
    side: Any = "model" if model.about.summary else ""
    return Document(State(view, side=side, model=name, text=typed), library)


def _name(source: Any, model: Model) -> str:
    if isinstance(source, str) and catalogue.is_built_in(source):
        return "untrained"
    if isinstance(source, str | Path):
        return catalogue.short_name(str(source))
    return Path(str(model.about.facts.get("data", "from Python"))).stem


def _typed(model: Model, given: Any) -> str:
    """A sequence as it would be typed into the window."""
    if isinstance(given, str):
        return given
    reader, wanted = model.reader, model.read(given)
    if reader.is_series:
        return as_text(as_steps(reader, given).tolist())
    text = reader.separator.join(wanted.typed.shown)
    if not np.array_equal(model.read(text).inputs, wanted.inputs):
        raise InputError(
            "The window reads text, and these tokens would be cut differently there. "
            "Leave out padding and special tokens, or give the text."
        )
    return text
