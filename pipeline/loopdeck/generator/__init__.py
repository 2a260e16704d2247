"""Making puzzles: `search` makes one try, `curate` chooses among many, and `driver` runs both."""
