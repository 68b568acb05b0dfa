import json

import pytest

from lstmsim_ui.cli.main import main
from references import PUBLIC_FILES


@pytest.mark.parametrize("name", ["models", "more-models"])
def test_models_with_recorded_answers_give_those_of_their_frameworks(name, monkeypatch, capsys):
    if not (folder := PUBLIC_FILES.parent / "cases" / name).exists():
        pytest.skip("the models with recorded answers are not on this machine")
    monkeypatch.chdir(folder)
    for case in json.loads((folder / "expected.json").read_text(encoding="utf-8")):
        assert main(["trace", "--json", *case["options"]]) == 0, case["what"]
        answer = json.loads(capsys.readouterr().out)["predictions"][-1]
        values = list(answer.values()) if isinstance(answer, dict) else answer
        assert values == pytest.approx(case["last_prediction"], abs=1e-4), case["what"]
