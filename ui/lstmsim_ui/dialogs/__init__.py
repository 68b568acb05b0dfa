"""Dialogs that leave the event loop running: each calls back when the user has chosen."""
