"""The cards of the Gradients view."""
