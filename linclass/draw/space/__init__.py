"""What stands in three dimensions."""
