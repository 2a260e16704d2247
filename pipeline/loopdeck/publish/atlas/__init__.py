"""The puzzles, playable in a browser."""
