"""Installs lstmsim, does a user's job with real keys, upgrades it and removes it.

`check-windows` runs this under Wine, with the Python of the bundle and the installer's path.
"""

import json
import os
import random
import signal
import subprocess
import sys
import time
import winreg
from pathlib import Path

import desktop
from desktop import press, wait_for, wait_for_windows, write
from PIL import Image, ImageGrab

from lstmsim import __version__
from lstmsim.session.experiment import read_experiment

INSTALLER = Path(sys.argv[1]).resolve()
PROGRAM = Path(os.environ["LOCALAPPDATA"], "Programs/lstmsim")
SHORTCUT = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/lstmsim.lnk")
SETTINGS = Path(os.environ["APPDATA"], "lstmsim")
WORK = Path.home() / "第一课 my work"
EXPERIMENT, TITLE = WORK / "我的 race.lstmsim", "我的 race – lstmsim"
SENTENCE = "The horses near the old gate were quiet."
LATER_SENTENCE = "The sailor on the ships was tired."
UNINSTALL = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\lstmsim"
OLD_PATH = ";".join(rf"%USERPROFILE%\tools\{n}" for n in range(100))  # too long for NSIS
HELPER_SECONDS = 5
"""Of work. A helper that only starts, and gets no job, needs about 2."""
OWN_FILES = [PROGRAM / "notes.txt", PROGRAM / "runtime/Lib/mine.py"]

IMPORT_EVERYTHING = """
import importlib, pkgutil, lstmsim, lstmsim_ui
for package in lstmsim, lstmsim_ui:
    for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
        if not module.name.endswith("__main__"):
            importlib.import_module(module.name)
"""


def registry(key, name=""):
    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
            return winreg.QueryValueEx(opened, name)[0]
    except FileNotFoundError:
        return None


def set_registry(key, name, text):
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, key) as opened:
        winreg.SetValueEx(opened, name, 0, winreg.REG_EXPAND_SZ, text)


def run_installer():
    return subprocess.run([INSTALLER, "/S"], timeout=2 * desktop.PATIENCE).returncode


def command(line):
    """What a new terminal prints. It finds the command through the user's PATH alone."""
    environment = os.environ | {"PATH": registry("Environment", "Path")}
    return subprocess.check_output(
        line, shell=True, cwd=WORK, env=environment, encoding="utf-8", timeout=desktop.PATIENCE
    )


def name_file(path, *titles):
    dialog = wait_for_windows(*titles)
    press("Home", "Shift+End")  # the suggested name
    write(str(path))
    press("Enter")
    wait_for("the file dialog to close", lambda: dialog not in desktop.windows())


def recovery_copies():
    """Without opening one, which would keep the window from replacing it."""
    folders = os.walk(SETTINGS / "recovery")
    return [folder for folder, _, names in folders if "origin.json" in names]


def saved_updates():
    (race,) = read_experiment(EXPERIMENT).races().values()
    return race.history.updates


def wait_until_closed():
    wait_for("lstmsim to end", lambda: "pythonw.exe" not in desktop.processes().values())


def kill(window):
    os.kill(desktop.process_of(window), signal.SIGTERM)  # on Windows, nothing can catch this
    wait_until_closed()


def install():
    set_registry("Environment", "Path", OLD_PATH)
    WORK.mkdir()
    for path in OWN_FILES:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("mine")
    assert run_installer() == 0
    assert "lstmsim.ico".encode("utf-16-le") in SHORTCUT.read_bytes()
    assert Image.open(registry(r"Software\Classes\lstmsim.experiment\DefaultIcon")).format == "ICO"
    for package in (PROGRAM / "runtime/Lib/site-packages").glob("*.dist-info"):
        name = package.name.split("-")[0].replace("_", "?")
        assert name == "lstmsim" or any((PROGRAM / "licences").glob(f"{name}/*")), name
    subprocess.run([PROGRAM / "runtime/python.exe", "-c", IMPORT_EVERYTHING], check=True)


def use_the_command():
    assert command("lstmsim --version") == f"lstmsim {__version__}\n"
    assert (
        "明" in json.loads(command("lstmsim trace --model tang-lstm --text 明月 --json"))["tokens"]
    )
    command('lstmsim export --view gradients --language zh -o "梯度 1.pdf"')
    assert (WORK / "梯度 1.pdf").read_bytes().startswith(b"%PDF")


def start_from_the_menu_and_race():
    os.startfile(SHORTCUT)
    app = desktop.process_of(wait_for_windows("lstmsim"))
    words = random.Random(0).choices(SENTENCE.split(), k=20_000)
    (text := WORK / "课文 1.txt").write_text(" ".join(words))
    press("Ctrl+T")
    name_file(text, "Train on a file", "lstmsim")
    wait_for_windows("Train on a file", "lstmsim")
    press("Enter")
    wait_for_windows("lstmsim")
    quiet_since, patience = time.monotonic(), 2

    def helpers_work():
        # Nothing tells when the file has been read, so a Space that starts no race is repeated.
        nonlocal quiet_since, patience
        if helpers := desktop.processes(app):
            quiet_since = time.monotonic()
        elif time.monotonic() > quiet_since + patience:
            press("Space")
            quiet_since, patience = time.monotonic(), 2 * patience
        return sum(desktop.seconds_worked(each) > HELPER_SECONDS for each in helpers) >= 2

    wait_for("two helper processes to train", helpers_work)
    assert {desktop.processes()[app], *desktop.processes(app).values()} == {"pythonw.exe"}
    press("Space")
    wait_for("the race to pause", lambda: not desktop.processes(app))


def type_step_and_save():
    press("Ctrl+1", "Ctrl+L")
    write(SENTENCE)
    press("Enter", "Home", "Right", "Right", "Ctrl+S")
    name_file(EXPERIMENT, "Save experiment", "lstmsim")
    wait_for_windows(TITLE)
    state = read_experiment(EXPERIMENT).state
    assert (state.text, state.step) == (SENTENCE, 3), state
    assert saved_updates() > 0


def refuse_to_upgrade_while_open():
    assert run_installer() != 0
    assert SHORTCUT.exists() and (PROGRAM / "runtime/bin/lstmsim.exe").exists()


def recover_after_a_kill():
    wait_for("the saved work's copy to go", lambda: not recovery_copies())
    updates, window = saved_updates(), wait_for_windows(TITLE)
    press("Ctrl+L")
    write(LATER_SENTENCE)
    press("Enter", "Ctrl+4", "Right")  # one more update, for a text alone is not worth a copy
    wait_for("a copy of the unsaved work", recovery_copies)
    kill(window)
    os.startfile(SHORTCUT)
    wait_for_windows("lstmsim", "lstmsim")
    press("Enter")
    wait_for_windows(TITLE)
    press("Ctrl+S")
    wait_for("the restored work to be saved", lambda: not recovery_copies())
    assert read_experiment(EXPERIMENT).state.text == LATER_SENTENCE and saved_updates() >= updates
    press("Ctrl+Q")
    wait_until_closed()


def upgrade():
    set_registry(UNINSTALL, "DisplayVersion", "0.1")
    package = PROGRAM / "runtime/Lib/site-packages/lstmsim"
    (package / "__init__.py").write_text("__version__ = '0.1'")
    (stale := package / "__pycache__/old.pyc").touch()
    assert run_installer() == 0
    assert not stale.exists() and registry(UNINSTALL, "DisplayVersion") == __version__
    assert registry("Environment", "Path") == f"{OLD_PATH};{PROGRAM / 'runtime/bin'}"
    assert command("lstmsim --version") == f"lstmsim {__version__}\n"


def open_by_a_double_click_and_export():
    # Windows adds the user's file types to the machine's by itself, but Wine does not.
    for key in ".lstmsim", registry(r"Software\Classes\.lstmsim") + r"\shell\open\command":
        value = registry(rf"Software\Classes\{key}")
        winreg.SetValue(winreg.HKEY_CLASSES_ROOT, key, winreg.REG_SZ, value)
    os.startfile(EXPERIMENT)
    wait_for_windows(TITLE)
    press("Ctrl+1", "Ctrl+E")
    name_file(picture := WORK / "图 1.png", "Save a picture", TITLE)
    wait_for("the picture", picture.exists)
    # Not Ctrl+Q: after Wine's own file dialog, the process sometimes outlives its window.
    kill(wait_for_windows(TITLE))
    with Image.open(picture) as image:
        assert image.width > 1000 and image.convert("L").getextrema()[0] < 50  # it has ink
    command(f'lstmsim export "{EXPERIMENT.name}" --view step -o step.svg')
    assert "sailor" in (WORK / "step.svg").read_text()


def uninstall():
    def own_files():
        return {path: path.read_bytes() for path in (*WORK.iterdir(), *SETTINGS.glob("*.ini"))}

    before = own_files()
    subprocess.run(f"{registry(UNINSTALL, 'UninstallString')} /S", check=True)
    wait_for("the uninstaller", lambda: not registry(UNINSTALL, "DisplayName"))
    assert own_files() == before and SETTINGS / "lstmsim.ini" in before
    left = set(PROGRAM.rglob("*"))
    assert left == {*OWN_FILES, PROGRAM / "runtime", PROGRAM / "runtime/Lib"}, left
    assert registry("Environment", "Path") == OLD_PATH
    assert not SHORTCUT.exists() and not registry(r"Software\Classes\.lstmsim")


for step in (
    install,
    use_the_command,
    start_from_the_menu_and_race,
    type_step_and_save,
    refuse_to_upgrade_while_open,
    recover_after_a_kill,
    upgrade,
    open_by_a_double_click_and_export,
    uninstall,
):
    started = time.monotonic()
    try:
        step()
    except Exception:
        ImageGrab.grab().save("build/failure.png")
        raise
    print(f"{step.__name__.replace('_', ' ')}: {time.monotonic() - started:.0f} s")
