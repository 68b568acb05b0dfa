"""The one error that users are meant to read."""


class InputError(ValueError):
    """Text, a file or a setting cannot be used. The message names the cause in plain words."""
