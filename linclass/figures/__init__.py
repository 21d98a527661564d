"""Figures and short loops of one fit, made from the kit that the lectures use.

A record becomes a `State`, a `Projection` puts it in the plane, a panel draws it in layers, and a
`Sheet` lays panels out. Manim is imported only once the request has been checked.
"""
