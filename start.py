"""Set lstmsim up in .venv, then launch it or test it.

python3 start.py [options of lstmsim]    launch
python3 start.py test [options]          run the tests; they need no display
"""

import importlib.util
import os
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install_system_packages() -> None:
    system_check = runpy.run_path(str(ROOT / "ui" / "lstmsim_ui" / "shell" / "system_check.py"))
    packages = list(system_check["missing_libraries"](x11=True).values())
    if not importlib.util.find_spec("ensurepip") and not PYTHON.exists():
        packages.append(f"python3.{sys.version_info.minor}-venv")
    if not packages or not shutil.which("apt-get"):
        return  # elsewhere, lstmsim itself names what is missing
    apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
    install = [*apt, "install", "-y", "--no-install-recommends", *packages]
    print(f"Qt needs system packages that are missing. Running: {shlex.join(install)}", flush=True)
    if shutil.which(apt[0]):
        subprocess.run([*apt, "update", "-qq"], check=False)
    if not shutil.which(apt[0]) or subprocess.run(install, check=False).returncode:
        print("That failed. If lstmsim does not start, ask an administrator to run it.", flush=True)


def install_project(extra: str) -> None:
    """Again only when the list of dependencies has changed."""
    wanted, stamp = (ROOT / "pyproject.toml").read_bytes(), VENV / f"installed{extra}"
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing lstmsim and its dependencies into {VENV}", flush=True)
    subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--editable", f".{extra}"], cwd=ROOT, check=True)
    stamp.write_bytes(wanted)


def main(arguments: "list[str]") -> "int | str":
    if sys.version_info < (3, 11):  # noqa: UP036
        return "lstmsim needs Python 3.11 or later."
    testing = arguments[:1] == ["test"]
    try:
        install_system_packages()
        install_project("[test]" if testing else "")
    except subprocess.CalledProcessError:
        return "The set-up failed; the lines above say why."
    if testing:
        pytest: list[str | Path] = [PYTHON, "-m", "pytest", "--numprocesses=auto", *arguments[1:]]
        return subprocess.run(pytest, cwd=ROOT, check=False).returncode
    return subprocess.run([PYTHON, "-m", "lstmsim_ui", *arguments], check=False).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
