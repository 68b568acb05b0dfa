"""A network with its reader, and what a run of it gives: a trace, a loss, gradients."""
