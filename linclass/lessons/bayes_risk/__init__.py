"""The facts and views of the lecture `bayes-risk`."""
