"""Reading and writing whole files, with errors that name the file."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

import msgspec

from lstmsim.support.errors import InputError
from lstmsim.support.language import tr


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Turn what goes wrong with a file into a message that starts with its name."""
    if "\0" in str(path):  # for which Python raises no OSError
        raise InputError(tr("{name} cannot be the name of a file.", name=repr(str(path))))
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from error
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from error


class DataFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Where the user's data was read from. The hash tells whether a file is still that one."""

    path: str
    sha256: str = ""


def check_size(path: Path, most: int) -> None:
    if path.stat().st_size > most:
        raise InputError(
            tr("The file is larger than the limit of {most:,} MB.", most=most // 10**6)
        )


def check_writable(path: Path) -> None:
    """Replacing a file needs no right to write it, and an administrator has every right."""
    if path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise InputError(tr("The file is read-only."))


def write_whole(path: Path, content: bytes, replacing: bytes | None = None) -> None:
    """Replace `path` in one step, so that a failed save leaves the old file whole.

    If `replacing` is given, the file must still hold just that.
    """
    target = path.resolve()
    draft = target.with_name(f".{uuid4().hex}.part")
    with naming(path):
        check_writable(target)
        try:
            with draft.open("xb") as file:
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if replacing is not None and target.read_bytes() != replacing:
                raise InputError(tr("Another program has just saved the file. Try again."))
            _replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while anything has the file open, if only to look at its date."""
    for _ in range(20):
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(0.05)
    draft.replace(target)
