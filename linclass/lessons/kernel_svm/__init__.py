"""The facts and views of the lecture `kernel-svm`."""
