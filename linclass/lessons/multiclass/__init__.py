"""The facts and views of the lecture `multiclass`."""
