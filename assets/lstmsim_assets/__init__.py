"""The files that ship with lstmsim: models, lessons, translations and the style sheet."""

from pathlib import Path

FOLDER = Path(__file__).parent
