"""The facts and views of the lecture `perceptron-by-hand`."""
