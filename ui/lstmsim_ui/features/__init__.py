"""Groups of menu commands, with the dialogs and files that they need."""
