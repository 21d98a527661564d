"""Lecture notes: a lecture's prose, filled from a silent performance and typeset as a PDF."""
