"""The facts and views of the lecture `max-margin`."""
