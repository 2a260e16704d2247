"""One rule file for each genre. It has TORUS, MIN_SIDE and `rules(board, clues)`."""

from typing import Any

from . import borderless_walk, round_trip

GENRES: dict[str, Any] = {"borderless-walk": borderless_walk, "round-trip": round_trip}
