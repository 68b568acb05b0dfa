"""Lessons: scenes of the app, whose captions take their numbers from the run on screen."""
