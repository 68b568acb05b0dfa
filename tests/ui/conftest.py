import gc
import threading

import pytest
from PySide6.QtCore import QSettings

from driver import Driver
from lstmsim.support.errors import speaking_to
from lstmsim_ui.core import worker
from lstmsim_ui.core.translation import use_language
from lstmsim_ui.shell.application import start_application


@pytest.fixture(scope="session")
def application(qapp):
    yield start_application()
    gc.enable()


@pytest.fixture
def app(application, qtbot, tmp_path):
    """The real window at 1280 × 720, with settings of its own, and a driver to use it."""
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path))
    threads = set(threading.enumerate())
    driver = Driver(qtbot)
    with speaking_to("window"):
        yield driver
    worker.stop_all()
    driver.window.hide()
    driver.window.deleteLater()
    worker.settle()
    use_language("en")
    gc.collect(1)
    assert set(threading.enumerate()) <= threads
