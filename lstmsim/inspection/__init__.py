"""What a model is made of, what its import assumed, and how well its layers work."""
