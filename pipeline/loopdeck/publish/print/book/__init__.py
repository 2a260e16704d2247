"""A paperback: its chapters, its pages and its cover. `binding` is the way in."""
