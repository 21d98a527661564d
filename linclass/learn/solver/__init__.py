"""The quadratic program behind SVMs, support vector regression and the separability test.

cvxopt solves it, as `learn.dual` shows most plainly. An active-set method makes that answer exact,
and an error estimate decides whether to repeat the finish with more digits.
"""
