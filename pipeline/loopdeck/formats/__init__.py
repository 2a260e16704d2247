"""Boards in and out: board text, CSV, puzz.link URLs and pzprv3, read as people really save them."""
