import os

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("KERAS_BACKEND", "torch")


@pytest.fixture(scope="session")
def qapp_cls():
    from lstmsim_ui.shell.application import Application

    return Application
