"""Lifts, bumps and curved boundaries."""
