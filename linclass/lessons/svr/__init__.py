"""The facts and views of the lecture `svr`."""
