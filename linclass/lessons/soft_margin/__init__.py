"""The facts and views of the lecture `soft-margin`."""
