"""What only some lectures need: a folder for each, and `shared` for what a few have in common."""
