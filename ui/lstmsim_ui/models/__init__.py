"""Choosing, opening and inspecting models."""
