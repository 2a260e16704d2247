"""A daily puzzle, as a folder that any web host can serve."""
