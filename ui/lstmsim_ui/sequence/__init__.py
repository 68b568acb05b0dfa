"""The card above every view of a sequence."""
