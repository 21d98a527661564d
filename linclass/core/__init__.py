"""What every other folder may use: settings, theme, notation, digests, the cache and text files."""
