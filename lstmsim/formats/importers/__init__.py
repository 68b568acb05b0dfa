"""Models from PyTorch, ONNX and Keras. Each importer loads on first use, for a quick start."""

import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path

from lstmsim.formats import pickles
from lstmsim.formats.files import check_size
from lstmsim.formats.importers.findings import MAX_FILE_BYTES, Findings
from lstmsim.formats.importers.meaning import interpret
from lstmsim.formats.model_file import checked, damaged
from lstmsim.formats.side_files import SideFiles
from lstmsim.model.model import Model
from lstmsim.nn.stack import Network
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr

SUFFIXES = (".safetensors", ".pt", ".pth", ".ckpt", ".onnx", ".h5", ".hdf5", ".keras")


def read(source: object, side: SideFiles, answers: Mapping[str, str]) -> Model:
    from lstmsim.formats.importers import checkpoint

    findings = Findings(answers)
    try:
        if isinstance(source, Path):
            network = _importer(source)(source, findings)
        else:
            network = checkpoint.read_object(source, findings)
    except (InputError, PermissionError):
        raise
    except Exception as error:
        # Five libraries parse these files, and each fails on a broken one in ways of its own.
        raise damaged(error) from error
    model = checked(interpret(network, findings, side))
    if unasked := sorted(answers.keys() - findings.asked):
        raise InputError(
            tr(
                "Nothing called {topic} is assumed about this model. Assumed: {topics}.",
                topic=unasked[0],
                topics=", ".join(findings.assumptions) or tr("none"),
            )
        )
    return model


def is_safetensors(path: Path) -> bool:
    return _start(path)[8:9] == b"{"


def _start(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(64)


def _importer(path: Path) -> Callable[[Path, Findings], Network]:
    """A file is known by its content, since endings such as .bin and .ckpt say little."""
    from lstmsim.formats.importers import checkpoint, state_dict

    start = _start(path)
    if is_safetensors(path):
        return state_dict.read_safetensors
    check_size(path, MAX_FILE_BYTES)
    if start.startswith(b"PK"):
        return _archive_importer(path)
    if pickles.is_bare(path):
        return checkpoint.read
    if start.startswith(b"\x89HDF"):
        from lstmsim.formats.importers import keras_file

        return keras_file.read_hdf5
    if start.startswith(b"\x08") and path.suffix != ".pb":
        from lstmsim.formats.importers import onnx_file

        return onnx_file.read
    raise _not_a_model(start)


def _archive_importer(path: Path) -> Callable[[Path, Findings], Network]:
    from lstmsim.formats.importers import checkpoint

    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
    if sum(member.file_size for member in members) > MAX_FILE_BYTES:
        raise InputError(
            tr("Unpacked, it passes the limit of {most:,} MB.", most=MAX_FILE_BYTES // 10**6)
        )
    names = {member.filename.rpartition("/")[2] for member in members}
    if "constants.pkl" in names:
        raise InputError(
            tr("It is a TorchScript program. Save model.state_dict() or export to ONNX instead.")
        )
    if "data.pkl" in names:
        return checkpoint.read
    if {"config.json", "model.weights.h5"} <= names:
        from lstmsim.formats.importers import keras_file

        return keras_file.read_archive
    raise InputError(tr("This archive is not a model. Unpack it, and open the model inside."))


def _not_a_model(start: bytes) -> InputError:
    if not start:
        return InputError(tr("The file is empty. Download or save it again."))
    if start.startswith(b"version https://git-lfs"):
        return InputError(
            tr("It is a Git LFS pointer, not the model. Fetch the model with: git lfs pull")
        )
    if start.lstrip().lower().startswith((b"<!doctype", b"<html")):
        return InputError(tr("It is a web page, not the model. Download the raw file."))
    return InputError(
        tr("This is not a model that lstmsim reads. It reads {kinds}.", kinds=", ".join(SUFFIXES))
    )
