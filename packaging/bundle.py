"""Lays out the folder that the Windows installer copies: a real Python with the packages in it.

python bundle.py CONDA_ENVIRONMENT PACKAGES BUNDLE REMOVAL_SCRIPT
"""

import json
import re
import shutil
import sys
from importlib import metadata
from io import BytesIO
from pathlib import Path, PureWindowsPath
from zipfile import ZipFile

HERE = Path(__file__).parent
SYSTEM_LICENCES = Path("/usr/share/common-licenses")
LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)

# Windows ignores ucrtbase.dll in favour of its own, but NumPy needs it under Wine.
PYTHON = ("python*.exe", "python*.dll", "vcruntime140*.dll", "msvcp140*.dll", "ucrtbase.dll")
LIBRARIES = ("ffi*.dll", "libbz2.dll", "libcrypto*.dll", "libexpat.dll", "liblzma.dll", "zlib.dll")
CONDA_PACKAGES = (
    *("python", "vc14_runtime", "ucrt"),
    *("libffi", "bzip2", "openssl", "libexpat", "liblzma", "libzlib"),
)
UNUSED_PYTHON = (
    *("test", "site-packages", "ensurepip", "idlelib", "lib2to3", "turtledemo", "venv"),
    *("*tkinter*", "*sqlite3*", "_ssl.pyd", "*_test*.pyd", "__pycache__"),
)
UNUSED_PACKAGES = ("bin", "tests", "examples", "include", "*.pyi", "*.lib", "*.h", "_avif*.pyd")

# pyqtgraph imports OpenGL and Test, although nothing here draws with OpenGL.
QT_MODULES = ("Core", "Gui", "Widgets", "Svg", "OpenGL", "OpenGLWidgets", "Test")
KEPT = {
    "PySide6": (
        *(f"Qt{module}.pyd" for module in QT_MODULES),
        *(f"Qt6{module}.dll" for module in QT_MODULES),
        *("*.py", "support/*.py", "pyside6.abi3.dll", "translations/qtbase_zh_CN.qm"),
        *("plugins/platforms/qwindows.dll", "plugins/platforms/qoffscreen.dll"),
        *(f"plugins/imageformats/q{kind}.dll" for kind in ("gif", "jpeg", "svg", "webp")),
    ),
    # Without its own C++ runtime, which is older than ONNX needs and would be loaded first.
    "shiboken6": ("*.py", "*.pyd", "shiboken6.abi3.dll"),
    "qtawesome": ("__init__.py", "fonts/materialdesignicons6*"),
    **dict.fromkeys(("lstmsim", "lstmsim_ui", "lstmsim_assets"), ("**/*.*",)),
}
"""Of these packages, only the files named."""


def copy_matching(source: Path, patterns: tuple[str, ...], target: Path) -> None:
    for pattern in patterns:
        if not (found := list(source.glob(pattern))):
            raise FileNotFoundError(source / pattern)
        for path in found:
            copy(path, target / path.relative_to(source))


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)


def copy_python(conda: Path, runtime: Path) -> None:
    copy_matching(conda, PYTHON, runtime)
    copy_matching(conda / "Library/bin", LIBRARIES, runtime)
    for name in ("DLLs", "Lib"):
        shutil.copytree(conda / name, runtime / name, ignore=shutil.ignore_patterns(*UNUSED_PYTHON))
    # With this file, Python ignores PYTHONPATH and any other Python on the machine.
    library = next(runtime.glob("python3??.dll"))
    library.with_suffix("._pth").write_text("DLLs\nLib\nLib\\site-packages\n")


def copy_packages(packages: Path, target: Path) -> None:
    for name, patterns in KEPT.items():
        copy_matching(packages / name, patterns, target / name)
    # direct_url.json would give away the folder of the build.
    unused = shutil.ignore_patterns(*UNUSED_PACKAGES, *KEPT, "direct_url.json")
    shutil.copytree(packages, target, ignore=unused, dirs_exist_ok=True)


def make_command(folder: Path) -> None:
    """lstmsim.exe, in a folder of its own, so that PATH gains no python.exe."""
    # As pip makes it: a launcher, the Python to start, and a zipped script.
    launcher = Path(str(metadata.distribution("distlib").locate_file("distlib/t64.exe")))
    with ZipFile(script := BytesIO(), "w") as archive:
        archive.writestr("__main__.py", "import lstmsim_ui.__main__")
    python = rb"#!<launcher_dir>\..\python.exe" + b"\r\n"
    folder.mkdir()
    (folder / "lstmsim.exe").write_bytes(launcher.read_bytes() + python + script.getvalue())


def gather_licences(conda: Path, packages: Path, target: Path) -> None:
    lines = []
    for path in sorted(conda.glob("conda-meta/*.json")):
        if (about := json.loads(path.read_bytes()))["name"] in CONDA_PACKAGES:
            folder = Path(about["extracted_package_dir"], "info/licenses")
            shutil.copytree(folder, target / about["name"])
            lines.append(f"{about['name']} {about['version']}: {about['license']}")
    installed = metadata.distributions(path=[str(packages)])
    for package in [*installed, metadata.distribution("distlib")]:
        if package.name == "lstmsim":
            continue
        texts = [file for file in package.files or () if file.suffix != ".py"]
        files = [file for file in texts if LICENCE.search(str(file))]
        # A wheel without a licence file names its licence and its authors in its metadata.
        for file in files or [file for file in texts if file.name == "METADATA"]:
            copy(Path(file.locate()), target.joinpath(package.name, *file.parts[1:]))
        lines.append(f"{package.name} {package.version}")
    copy_matching(SYSTEM_LICENCES, ("LGPL-3", "GPL-3", "Apache-2.0"), target)
    notices = (HERE / "notices.txt").read_text("utf-8") + "\n".join(sorted(lines, key=str.lower))
    (target / "README.txt").write_text(notices + "\n", "utf-8", newline="\r\n")


def removal_script(bundle: Path) -> str:
    """For the uninstaller. It names each file, so that it can delete no file of the user's."""
    lines = []
    for path in sorted(bundle.rglob("*"), reverse=True):  # a folder comes after its contents
        name = "$INSTDIR\\" + str(PureWindowsPath(path.relative_to(bundle))).replace("$", "$$")
        if any(path.glob("*.py")):
            lines.append(f'RMDir /r "{name}\\__pycache__"')
        lines.append(f'RMDir "{name}"' if path.is_dir() else f'Delete "{name}"')
    return "\n".join(lines) + "\n"


def main(conda: Path, packages: Path, bundle: Path, removal: Path) -> None:
    runtime = bundle / "runtime"
    copy_python(conda, runtime)
    copy_packages(packages, runtime / "Lib/site-packages")
    make_command(runtime / "bin")
    copy(HERE / "user_path.py", runtime / "user_path.py")
    gather_licences(conda, packages, bundle / "licences")
    sys.path.append(str(packages))  # last, so that this machine's own Pillow draws
    from lstmsim_ui.shell.app_icon import save_icon

    save_icon(runtime / "lstmsim.ico")
    removal.write_text(removal_script(bundle), "utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
