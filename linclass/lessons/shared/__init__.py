"""Facts, views and spoken passages that several lectures share."""
