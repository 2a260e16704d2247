"""The setting desk: a local page on which a sketch is set with the mouse, or a deck is edited.

The page only shows and asks. Each change comes to `server`, which makes it (`changes`), saves it
(`sketch_file`) and hands the new board to a worker (`analysis`). A version is the fingerprint of a file's
bytes; every answer names the version that it is about.
"""
