"""Each recipe in the manual is run as it is written, and must give its framework's answer."""

import json
import os
import pickle
import re
import shlex
from pathlib import Path

import numpy as np
import pytest

import lstmsim
from lstmsim_ui.cli.main import main

os.environ["KERAS_BACKEND"] = "torch"
torch, keras, joblib = map(pytest.importorskip, ("torch", "keras", "joblib"))
pytestmark = pytest.mark.filterwarnings("ignore")

MANUAL = (Path(__file__).parents[3] / "docs" / "importing.md").read_text(encoding="utf-8")
RECIPES = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
TOKENS = ["<pad>", "the", "cats", "were", "full"]
WORDS, IDS = "the cats were", [1, 2, 3]


class Classifier(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.embed = torch.nn.Embedding(len(TOKENS), 3)
        self.lstm = torch.nn.LSTM(3, 4, batch_first=True)
        self.fc1, self.fc2 = torch.nn.Linear(4, 6), torch.nn.Linear(6, 2)

    def forward(self, ids):
        return self.fc2(self.fc1(self.lstm(self.embed(ids))[0][:, -1]).relu())


def pytorch_case(recipe):
    """The names that a recipe uses, a text for its model, and the framework's answer to that."""
    torch.manual_seed(0)
    model, ids = Classifier(), torch.tensor([IDS])
    if "onnx" in recipe:
        pytest.importorskip("onnxscript")
    names = {"model": model, "tokens": TOKENS, "example_input": ids}
    return names, "1 2 3" if "onnx" in recipe else WORDS, model(ids)[0].tolist()


def keras_case(recipe):
    keras.utils.set_random_seed(0)
    layers = keras.layers
    if "scaler" in recipe:
        series = np.array([[410.0], [520.0], [480.0]])
        scaler = pytest.importorskip("sklearn.preprocessing").MinMaxScaler().fit(series)
        model = keras.Sequential([keras.Input((3, 1)), layers.LSTM(4), layers.Dense(1)])
        forecast = scaler.inverse_transform(model(scaler.transform(series)[None]).detach())
        return {"model": model, "scaler": scaler}, "410 520 480", forecast[0].tolist()
    tokenizer = pytest.importorskip("keras.src.legacy.preprocessing.text").Tokenizer()
    tokenizer.fit_on_texts(["The cats were full."])
    body = layers.Embedding(5, 3), layers.LSTM(4), layers.Dense(2, "softmax")
    model = keras.Sequential([keras.Input((6,)), *body])
    padded = keras.utils.pad_sequences(tokenizer.texts_to_sequences(["The cats, were!"]), 6)
    return {"model": model, "tokenizer": tokenizer}, "The cats, were!", model(padded)[0].tolist()


@pytest.mark.parametrize("recipe", RECIPES, ids=range(len(RECIPES)))
def test_a_recipe_gives_the_answer_of_its_framework(recipe, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names, text, expected = (keras_case if ".keras" in recipe else pytorch_case)(recipe)
    names |= {"json": json, "pickle": pickle, "joblib": joblib, "lstmsim": lstmsim}
    exec(recipe, names)
    if command := re.search(r"# lstmsim (--model .*)", recipe):
        capsys.readouterr()
        assert main(["trace", *shlex.split(command[1]), "--text", text, "--json"]) == 0
        answer = json.loads(capsys.readouterr().out)["predictions"][-1]
    else:
        answer = names["own"].run(text).prediction(-1)
    values = list(answer.values()) if isinstance(answer, dict) else answer
    assert values == pytest.approx(expected, rel=1e-5, abs=1e-5)
