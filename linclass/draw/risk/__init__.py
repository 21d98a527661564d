"""Overlapping classes, risk, and the experiments that measure it."""
