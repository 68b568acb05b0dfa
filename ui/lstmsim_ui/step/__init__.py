"""The Step view."""
