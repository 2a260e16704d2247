"""Gathering tries into a pool, keeping out repeats, and choosing what suits a deck."""
