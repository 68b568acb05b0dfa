"""What the Gradients view computes: why a gradient vanishes, explodes or survives."""
