import pytest

from lstmsim.formats.tables.options import TableOptions
from lstmsim.formats.tables.table import read_table


@pytest.fixture
def table(tmp_path):
    def read(text, encoding="utf-8", **options):
        (tmp_path / "data.csv").write_bytes(text.encode(encoding))
        return read_table(tmp_path / "data.csv", TableOptions(**options))

    return read
