"""The window, which puts the features together."""
