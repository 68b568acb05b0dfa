"""One file for each card on screen."""
