"""The ways a command can stop, each with its exit status, and the way to warn and carry on."""

import time
import warnings
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from difflib import get_close_matches

_PLACE = ContextVar("place", default="")


class LoopdeckError(Exception):
    """Base of every error that Loopdeck raises on purpose."""

    exit_status = 1


class Refused(LoopdeckError):
    """A clear no: a deck failed verification, or too few puzzles exist."""


class Fault(LoopdeckError):
    """Two provers disagree. That is a bug in Loopdeck, and never a reason just to try another puzzle."""


class InputError(LoopdeckError, ValueError):
    """Input that is malformed, ambiguous or past a limit."""

    exit_status = 2


class Undecided(LoopdeckError):
    """Time ran out before there was an answer."""

    exit_status = 3


def check_time(deadline: float | None) -> None:
    """A deadline is a reading of `time.monotonic`."""
    if deadline is not None and time.monotonic() > deadline:
        raise Undecided("the time limit ran out")


class LoopdeckWarning(UserWarning):
    """The work goes on, but the user should know. The command prints it as one line."""


def warn(text: str) -> None:
    warnings.warn(_PLACE.get() + text, LoopdeckWarning, stacklevel=2)


@contextmanager
def at(place: str) -> Iterator[None]:
    """Prefix any InputError or warning from inside with the file, line or key being read."""
    outer = _PLACE.set(f"{_PLACE.get()}{place}: ")
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    finally:
        _PLACE.reset(outer)


def quoted(value: object) -> str:
    """A user's value for a message: short, on one line, and free of control characters."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    text = repr(value[:60] if isinstance(value, str) else value)
    return text if len(text) <= 50 else text[:47] + "..."


def closest(word: str, choices: Iterable[str], likeness: float = 0.65) -> str | None:
    """The choice that a word looks like a misspelling of."""
    names = {choice.lower(): choice for choice in choices}
    return next((names[name] for name in get_close_matches(word[:60].lower(), names, 1, likeness)), None)


def suggestion(word: str, choices: Collection[str]) -> str:
    """The end of a message about an unknown word."""
    close = closest(word, choices)
    return f"did you mean {close!r}?" if close else f"expected one of {', '.join(choices)}"
