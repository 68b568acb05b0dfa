"""Tables as people save them, read as numbers in the order of time."""
