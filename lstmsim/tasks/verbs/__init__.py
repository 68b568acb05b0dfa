"""Singular or plural, for any English sentence."""
