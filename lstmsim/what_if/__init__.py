"""Changing a run or its weights, and measuring what that does."""
