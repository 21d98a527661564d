"""Axes, a data set on them, and what a model looks like there."""
