import os

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("KERAS_BACKEND", "torch")
os.environ.setdefault("OMP_NUM_THREADS", "1")  # each core already has a worker of its own


@pytest.fixture(scope="session")
def qapp_cls():
    from lstmsim_ui.shell.application import Application

    return Application
