"""The desk: local pages on which a sketch is set, a deck is edited, or a whole edition is made.

The pages only show and ask. `server` answers them, behind `guard`, about whatever `desk` has open.

- `setting` takes each change to a sketch (`changes`, `marks`), saves it (`sketch_file`), and hands the new
  board to a worker (`analysis`, `finishing`).
- `editing` shows a deck's report, and runs the commands' own edits (`deck_file`).
- `edition` has a map of its own.

A version is the fingerprint of a file's bytes; every answer names the version that it is about.
"""
