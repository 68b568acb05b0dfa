"""The mathematics of recurrent networks, in NumPy. It both trains the models and shows them.

Start with `rnn.py` or `lstm.py`, which is one step forward and one step back, and then
`through_time.py`, which repeats that step. Together they are backpropagation through time.

A value at one step is an array of (features, batch), and over a sequence (steps, features, batch).
`d_x` is the gradient of the loss with respect to x, and has the shape of x.
"""
