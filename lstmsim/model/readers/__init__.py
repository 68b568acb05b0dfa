"""Readers turn typed text into what a model takes. Each model has one."""

from lstmsim.model.readers.keras_text import KerasVocabulary
from lstmsim.model.readers.numbers import Numbers, TokenIds
from lstmsim.model.readers.tokens import Tokens
from lstmsim.model.readers.words import AnyText, Vocabulary

Reader = Vocabulary | KerasVocabulary | AnyText | Numbers | TokenIds

__all__ = ["AnyText", "Numbers", "Reader", "TokenIds", "Tokens", "Vocabulary"]
