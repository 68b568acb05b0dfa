"""Small tables, and short ways to read them."""

from lstmsim.formats.tables.options import TableOptions
from lstmsim.formats.tables.selection import select_numbers

RIGHT = [1200.5, -3.25, 7]


CLEAN = "date,load\n2024-01-30,1200.5\n2024-01-31,-3.25\n2024-02-01,7\n"


def selected(table, columns=("load",), **options):
    return select_numbers(table, columns, TableOptions(**options))


def loads(table, **options):
    return selected(table, **options).values.ravel().tolist()


def daily(*cells, header="date,load"):
    return header + "\n" + "".join(f"2024-01-{day:02},{c}\n" for day, c in enumerate(cells, 1))
