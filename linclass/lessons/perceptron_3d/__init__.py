"""The facts and views of the lecture `perceptron-3d`."""
