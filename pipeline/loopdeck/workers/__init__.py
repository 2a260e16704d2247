"""Running tasks in order on processes or a cluster, and resuming them. It knows nothing of puzzles."""
