"""Words, numbers, formulas and tables."""
