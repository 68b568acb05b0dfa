import pytest


@pytest.fixture
def saved(app, tmp_path):
    app.press("Ctrl+S")
    app.name_file(tmp_path / "first")
    return tmp_path / "first.lstmsim"
