"""The cards of the Train view."""
