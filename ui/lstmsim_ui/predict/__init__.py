"""The Predict view: what a model says next, why, and the text that it writes."""
