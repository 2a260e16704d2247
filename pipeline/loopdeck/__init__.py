"""Loopdeck turns a short recipe into a proven, graded, publishable set of loop puzzles.

The names in `__all__` are the public API. Everything else is private, and may change.
"""

from typing import TYPE_CHECKING, Any

from loopdeck._version import __version__
from loopdeck.errors import InputError, LoopdeckError, LoopdeckWarning, Refused, Undecided

if TYPE_CHECKING:
    from loopdeck.api import build, design, export, generate, load, read, redo, undo, words_for
    from loopdeck.api.board import Board
    from loopdeck.api.deck import Deck

__all__ = [
    "Board",
    "Deck",
    "InputError",
    "LoopdeckError",
    "LoopdeckWarning",
    "Refused",
    "Undecided",
    "__version__",
    "build",
    "design",
    "export",
    "generate",
    "load",
    "read",
    "redo",
    "undo",
    "words_for",
]


def __getattr__(name: str) -> Any:
    # On first use, so that the command line does not pay for it.
    if name in __all__:
        from loopdeck import api

        return getattr(api, name)
    raise AttributeError(f"module 'loopdeck' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
