"""Charts, and the slider of a parameter."""
