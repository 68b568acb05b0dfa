"""Lessons on screen. Start-up imports only `hint`."""
