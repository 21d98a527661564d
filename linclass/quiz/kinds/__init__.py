"""The kinds of question, by subject. Each is a function from a `Random` to a `Question`."""
