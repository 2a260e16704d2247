"""The earlier versions of a file, kept in a hidden folder beside it, and the lock that guards both."""

import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from loopdeck.errors import InputError

FOLDER = ".loopdeck-history"
MOST_VERSIONS = 30
MOST_BYTES = 256 * 1024 * 1024
_UNDONE = "-undone"


def say(text: str) -> None:
    """What happens to a user's files is said from here, so that no caller can forget to."""
    print(text, file=sys.stderr)


def folder_of(path: Path) -> Path:
    path = path.resolve() if path.is_symlink() else path
    return path.parent / FOLDER / path.name


def _versions(path: Path) -> list[tuple[int, Path]]:
    found = ((re.match(r"[0-9]+", each.name), each) for each in folder_of(path).glob("*"))
    return sorted((int(number[0]), each) for number, each in found if number)


def earlier(path: Path) -> list[Path]:
    """The versions that undo goes back through, newest first."""
    return [each for _, each in reversed(_versions(path)) if _UNDONE not in each.name]


def keeping(path: Path, old: bytes, *, undone: bool = False) -> tuple[Path, dict[Path, bytes | None]]:
    """Where these bytes will be kept, and the files to write for that: they, and None for the oldest.
    What an undo takes away is kept too, but a further undo passes over it."""
    versions = _versions(path)
    number = versions[-1][0] + 1 if versions else 1
    place = folder_of(path) / f"{number:04}{_UNDONE * undone}{path.suffix}"
    files: dict[Path, bytes | None] = {place: old}
    size = len(old)
    # An undo takes one version out for the one that it puts in.
    for age, (_, each) in enumerate([] if undone else reversed(versions), 2):
        size += each.stat().st_size
        if age > MOST_VERSIONS or size > MOST_BYTES:
            files[each] = None
    return place, files


@contextmanager
def locked(path: Path, *, start: bool = False) -> Iterator[None]:
    """Wait for any other command on this file. The lock lives with the history, so that a command that
    changes nothing leaves nothing behind; `start` begins a history if there is none."""
    folder = folder_of(path)
    with ExitStack() as stack:
        try:
            if start or folder.is_dir():
                folder.mkdir(parents=True, exist_ok=True)
                lock = FileLock(folder.resolve() / "lock", is_singleton=True)
                try:
                    stack.enter_context(lock.acquire(timeout=1))
                except Timeout:
                    say(f"Waiting for another command to finish with {path}.")
                    stack.enter_context(lock.acquire())
        except OSError as error:
            raise InputError(f"{folder}: cannot be written ({error.strerror})") from None
        yield
