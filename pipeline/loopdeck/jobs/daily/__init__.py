"""A daily puzzle: `dealing` gives each date its puzzle, for a `site` and for `panels`."""
