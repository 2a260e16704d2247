"""What the generator asks while it chooses clues. It only steers: grades come from the careful solve."""
