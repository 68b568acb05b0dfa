"""Writes the samples of "Open a sample". They are generated, not observed. It needs PyTorch."""

import csv
import math
from datetime import date, timedelta
from pathlib import Path
from random import Random

import torch

FOLDER, DAYS, WINDOW = Path(__file__).parent / "lstmsim_assets" / "samples", 730, 21
BY_WEEKDAY = (-14, -10, -8, -4, 6, 22, 8)
THINGS = ("film", "story", "ending", "music", "acting", "book", "show", "dialogue")
PRAISE = ("good", "funny", "moving", "clever", "exciting", "beautiful")
BLAME = ("bad", "dull", "boring", "silly", "confusing", "slow")
RARE = {
    "positive": "superb witty tender gripping lovely charming fresh brilliant warm bold vivid fine",
    "negative": "awful tedious clumsy stale shallow lazy weak dreary hollow messy flat bland",
}
"""Each occurs once, so a model has some test texts to get wrong."""
DEGREES = ("", "very ", "really ")
ENDINGS = ("", "I saw it on Sunday.", "We went with two friends.", "It is about a long winter.")


def visitors(random: Random) -> list[tuple[date, int]]:
    """A weekly pattern on a yearly one, with noise."""
    days = [date(2024, 1, 1) + timedelta(number) for number in range(DAYS)]
    season = [100 - 20 * math.cos(2 * math.pi * number / 365) for number in range(DAYS)]
    return [
        (day, round(level + BY_WEEKDAY[day.weekday()] + random.gauss(0, 3)))
        for day, level in zip(days, season, strict=True)
    ]


def review(random: Random) -> tuple[str, str]:
    """The opinion after "but" decides, and a model must remember it to the end."""
    is_praise = random.random() < 0.5
    own, other = (PRAISE, BLAME) if is_praise else (BLAME, PRAISE)
    first, second = random.sample(THINGS, 2)
    concession = f"the {first} was {random.choice(other)}, but " * (random.random() < 0.3)
    opinion = f"the {second} was {random.choice(DEGREES)}{random.choice(own)}"
    text = f"{concession}{opinion}. {random.choice(ENDINGS)}".strip()
    return text[0].upper() + text[1:], "positive" if is_praise else "negative"


def forecaster(values: list[int]) -> dict[str, object]:
    """A checkpoint, as a tutorial would save it."""
    torch.manual_seed(0)
    series = torch.tensor(values, dtype=torch.float32)
    windows = ((series - series.mean()) / series.std()).unfold(0, WINDOW + 1, 1)[..., None]
    model = torch.nn.ModuleDict({"lstm": torch.nn.LSTM(1, 12), "fc": torch.nn.Linear(12, 1)})
    optimizer = torch.optim.Adam(model.parameters(), 0.02)
    for _ in range(200):
        optimizer.zero_grad()
        hidden, _ = model["lstm"](windows[:, :-1].transpose(0, 1))
        torch.nn.functional.mse_loss(model["fc"](hidden[-1]), windows[:, -1]).backward()
        optimizer.step()
    settings = {"seq_len": WINDOW, "mean": series.mean().item(), "std": series.std().item()}
    return {"state_dict": model.state_dict(), **settings}


def write_table(name: str, *rows: tuple[object, object]) -> None:
    with (FOLDER / name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


if __name__ == "__main__":
    random = Random(0)
    write_table("visitors.csv", ("date", "visitors"), *(days := visitors(random)))
    reviews = [*dict.fromkeys(review(random) for _ in range(500))]
    reviews += [(f"The film was {word}.", label) for label in RARE for word in RARE[label].split()]
    write_table("reviews.csv", ("text", "label"), *reviews)
    torch.save(forecaster([count for _, count in days]), FOLDER / "visitors.pt")
