"""Multiple-choice quizzes: a bank of question kinds, their figures, and the files for each system.

A kind draws small numbers and returns a `QuizQuestion`. Nothing that builds the site imports this.
"""
