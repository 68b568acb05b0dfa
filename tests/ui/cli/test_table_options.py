"""A table's options, on each command that takes --input."""

import json

import pytest

from lstmsim_ui.cli.main import main

MODEL = ["--model", "untrained-gru:reads=numbers"]
TRAIN = ["train", "--updates", "1"]


@pytest.fixture
def gappy(tmp_path):
    rows = [f"{day}.01.2024;{'?' if day == 3 else day}\n" for day in range(30, 0, -1)]
    (path := tmp_path / "readings.txt").write_text("Date;v\n" + "".join(rows))
    return ["--input", str(path), "--json"]


@pytest.mark.parametrize(
    "command", [["trace", *MODEL], ["gradients", *MODEL], ["inspect", *MODEL], TRAIN]
)
def test_a_gap_stops_a_command_until_missing_says_what_to_do(capsys, gappy, command):
    assert main([*command, *gappy]) != 0
    assert "--missing previous" in capsys.readouterr().err
    assert not main([*command, *gappy, "--missing", "skip"])
    printed = capsys.readouterr()
    assert "readings.txt: 29 rows · 1.01.2024 to 30.01.2024 · reversed" in printed.err
    assert json.loads(printed.out)


def test_a_far_out_value_stops_a_command_until_it_is_called_missing_or_real(capsys, tmp_path):
    (path := tmp_path / "a.csv").write_text("v\n1\n2\n3\n4\n5\n-200\n-200\n")
    command = ["trace", *MODEL, "--input", str(path), "--missing", "skip"]
    assert main(command) != 0
    assert "--far-values missing or --far-values real" in capsys.readouterr().err
    for answer, rows in ("missing", 5), ("real", 7):
        assert not main([*command, "--far-values", answer])
        assert f"a.csv: {rows} rows" in capsys.readouterr().err


def test_a_table_named_like_a_text_trains_as_characters_only_when_asked(capsys, gappy):
    main([*TRAIN, *gappy, "--missing", "previous"])
    assert json.loads(capsys.readouterr().out)["task"] == "series"
    main([*TRAIN, *gappy, "--read", "characters"])
    assert "sample" in json.loads(capsys.readouterr().out)
