"""The facts and views of the lecture `svm-by-hand`."""
