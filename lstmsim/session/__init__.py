"""The user's work: the models at hand, what the state shows of them, and its file."""
