"""One try at a puzzle. Start at `attempt`, which runs the stages."""
