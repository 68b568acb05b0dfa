"""A copy of unsaved work in a folder of its own, from which it can be had back after a crash."""

from pathlib import Path

import msgspec

from lstmsim.formats.files import naming, write_whole
from lstmsim.session.document import Document, SavedFile, Work
from lstmsim.session.experiment import SUFFIX, read_experiment, save_experiment

COPY, ORIGIN = f"work{SUFFIX}", "origin.json"


def write_copy(document: Document, folder: Path) -> None:
    """The document's own file is noted beside the copy, so that Save still goes there."""
    with naming(folder):
        folder.mkdir(0o700, exist_ok=True)
    file = document.file
    # The copy goes first: with an old digest Save only asks, with a new one it would not.
    save_experiment(document, folder / COPY, whole=True)
    write_whole(folder / ORIGIN, msgspec.json.encode(file and (str(file.path), file.digest)))


def read_copy(folder: Path) -> Document:
    document = read_experiment(folder / COPY)
    document.mark_saved(origin_of(folder), Work(["what its file holds is not known"]))
    return document


def origin_of(folder: Path) -> SavedFile | None:
    try:
        path, digest = msgspec.json.decode((folder / ORIGIN).read_bytes(), type=tuple[str, str])
    except (OSError, msgspec.DecodeError):
        return None
    return SavedFile(Path(path), digest)
