"""Figures and short loops of one fit, made from the kit that the lectures use.

A record becomes a `State`, a `Projection` puts it in the plane, a `FitPanel` draws it in layers,
and a `Sheet` lays panels out. A `Story` gives the states of a loop, and a `Film` its frames. Begin
with `figure.py` and `loop.py`, which import Manim only when they come to draw.
"""
