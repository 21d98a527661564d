"""The facts and views of the lecture `model-selection`."""
