"""The facts and views of the lecture `smo`."""
