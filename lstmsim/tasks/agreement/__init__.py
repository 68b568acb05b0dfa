"""The "was" or "were" task: its grammar, examples and textbook model."""
