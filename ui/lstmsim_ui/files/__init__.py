"""Saving and opening work, and exporting figures."""
