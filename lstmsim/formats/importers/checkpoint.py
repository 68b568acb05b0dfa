"""Files that `torch.save` wrote. They are pickles, so only PyTorch's safe reader opens them."""

import pickle
import subprocess
import sys
import time
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from lstmsim.formats.importers import unpickle
from lstmsim.formats.importers.findings import Findings
from lstmsim.formats.importers.state_dict import read_mapping
from lstmsim.formats.model_file import damaged
from lstmsim.network.network import Network
from lstmsim.support.cancellation import pause
from lstmsim.support.errors import InputError
from lstmsim.support.language import listed, tr


def read(path: Path, findings: Findings) -> Network:
    if find_spec("torch") is None:
        raise InputError(
            tr(
                "Reading this file needs PyTorch. Install it with {command}, "
                "or save the state dict as .safetensors.",
                command='pip install "torch>=2.6"',
            )
        )
    if "torch" in sys.modules:
        outcome = unpickle.unpickle(path)
    else:
        outcome = _unpickle_apart(path.resolve(), path.stat().st_mtime_ns)
    match outcome:
        case "read", dict(checkpoint):
            return read_mapping(checkpoint, findings)
        case "code", names:
            raise InputError(
                tr(
                    "It holds a whole module or other pickled objects ({names}), and loading those "
                    "would run code. Save only the weights: torch.save(model.state_dict(), path).",
                    names=listed(names, 3),
                )
            )
        case "damaged", why:
            raise damaged(why)
    raise InputError(
        tr("It holds no state dict that can be read safely. Save model.state_dict() alone.")
    )


@lru_cache(maxsize=1)
def _unpickle_apart(path: Path, modified: int) -> unpickle.Outcome:
    """Read in another process. The last file is kept, so that changing an assumption is quick."""
    with TemporaryDirectory() as folder:
        result, errors = Path(folder, "result"), Path(folder, "errors")
        command = [sys.executable, "-P", unpickle.__file__, str(path), str(result)]
        with errors.open("wb") as log, subprocess.Popen(command, stdout=log, stderr=log) as reader:
            try:
                while reader.poll() is None:
                    pause()
                    time.sleep(0.01)
            finally:
                reader.kill()
        if reader.returncode:
            why = errors.read_text(errors="replace").strip().rpartition("\n")[2]
            raise InputError(tr("PyTorch failed to read it: {why}", why=why or reader.returncode))
        with result.open("rb") as file:
            outcome: unpickle.Outcome = pickle.load(file)  # ours, of plain values
        return outcome
