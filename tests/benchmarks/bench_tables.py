"""Reading a long table, against one pass of Python's csv reader and against a tenth of it."""

import csv
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from lstmsim.tasks.own_data import OwnData

ROWS = 2_000_000


def write_minutes(path, rows):
    """Like a household's power by the minute: day-first dates, a clock column, and gaps."""
    with path.open("w") as file:
        file.write("Date;Time;Power;Reactive;Voltage;Current;Kitchen;Laundry;Heating\n")
        for minute, power in enumerate(np.random.default_rng(0).random(rows) * 9):
            when = time.strftime("%d/%m/%Y;%H:%M:%S", time.gmtime(1_166_289_840 + 60 * minute))
            value = "?" if power < 0.01 else f"{power:.3f}"
            file.write(f"{when};{value};0.418;234.840;18.400;0.000;1.000;17.000\n")


def cpu_seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def main(path):
    read = OwnData(str(path), columns=("Power",), missing="previous").task
    write_minutes(path, ROWS // 10)
    tenth = cpu_seconds(read)
    write_minutes(path, ROWS)
    whole = cpu_seconds(read)
    with path.open() as file:
        bare = cpu_seconds(lambda: sum(1 for _ in csv.reader(file, delimiter=";")))
    print(f"{ROWS:,} rows, {path.stat().st_size / 1e6:.0f} MB: {whole:.1f} s")
    print(f"csv.reader alone: {bare:.1f} s ({whole / bare:.0f}×)")
    print(f"ten times a tenth of the rows: {10 * tenth:.1f} s ({whole / tenth / 10:.2f}×)")
    return whole > 13 * tenth


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(main(Path(folder) / "power.csv"))
