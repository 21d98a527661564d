"""The facts and views of the lecture `digits`."""
