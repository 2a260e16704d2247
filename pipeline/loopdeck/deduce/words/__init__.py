"""A solve in a player's words. Every sentence keeps its data, so nothing has to read one back."""
