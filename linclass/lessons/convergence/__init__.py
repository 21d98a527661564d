"""The facts and views of the lecture `convergence`."""
