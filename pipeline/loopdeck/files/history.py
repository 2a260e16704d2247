"""The earlier versions of a file, kept in a hidden folder beside it, and the lock that guards both."""

import hashlib
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from loopdeck.errors import InputError

FOLDER = ".loopdeck-history"
MOST_VERSIONS = 1000
MOST_BYTES = 256 * 1024 * 1024
_LOCK, _TRIMMED = "lock", "trimmed"
_NAME = re.compile(r"([0-9]+)(-undone)?(?:-([0-9a-f]{12}))?")


class Version(NamedTuple):
    """A kept file. Its name holds all of this, as in 0007-undone-3fa9c1d2e4b5.json."""

    number: int
    #: Whether an undo took it away. Redo goes forward through these, and undo back through the others.
    undone: bool
    #: The fingerprint of what was written in its place. Older histories have none.
    successor: str
    file: Path

    def gave_way_to(self, content: bytes | None) -> bool:
        return self.successor == fingerprint(content)


def say(text: str) -> None:
    """What happens to a user's files is said from here, so that no caller can forget to."""
    print(text, file=sys.stderr)


def folder_of(path: Path) -> Path:
    path = path.resolve() if path.is_symlink() else path
    return path.parent / FOLDER / path.name


def fingerprint(content: bytes | None) -> str:
    return hashlib.sha256(content or b"").hexdigest()[:12]


def versions(path: Path) -> list[Version]:
    """Newest first."""
    found = []
    for file in folder_of(path).glob("*"):
        if name := _NAME.match(file.name):
            found.append(Version(int(name[1]), bool(name[2]), name[3] or "", file))
    return sorted(found, reverse=True)


def earlier(path: Path) -> list[Path]:
    """The files that undo goes back through, newest first."""
    return [version.file for version in versions(path) if not version.undone]


def to_redo(path: Path, now: bytes | None) -> Version | None:
    """What was taken away by the undo that left the file as it is `now`."""
    for age, version in enumerate(versions(path)):
        if version.undone and (version.gave_way_to(now) if version.successor else age == 0):
            return version
    return None


def steps(path: Path) -> dict[str, bool]:
    """Whether undo and redo have anywhere to go."""
    now = path.read_bytes() if path.is_file() else None
    return {"undo": bool(earlier(path)), "redo": bool(to_redo(path, now))}


def next_place(path: Path, new: bytes | None, *, undone: bool = False) -> Path:
    """Where to keep a file's present bytes, as they give way to `new`."""
    number = max((version.number for version in versions(path)), default=0) + 1
    return folder_of(path) / f"{number:04}{'-undone' * undone}-{fingerprint(new)}{path.suffix}"


def keeping(path: Path, old: bytes, new: bytes | None) -> dict[Path, bytes | None]:
    """What to write and to delete in a file's history, as `old` gives way to `new`. The copy comes first."""
    gone = _surplus(path, old, new)
    files = {next_place(path, new): old, **dict.fromkeys(gone)}
    if set(gone) & set(earlier(path)):
        files[folder_of(path) / _TRIMMED] = b"Older versions were deleted to make room.\n"
    return files


def end_note(path: Path) -> str:
    """What to say if undo can go no further, though the file once had older versions."""
    if earlier(path) or not (folder_of(path) / _TRIMMED).exists():
        return ""
    room = f"{MOST_VERSIONS:,} versions, up to {MOST_BYTES >> 20} MB"
    return f"This is the end of the history of {path.name}. It holds {room}, and older ones have gone."


def _surplus(path: Path, old: bytes, new: bytes | None) -> list[Path]:
    """The files to delete as `old` is kept. Undone versions are counted apart, and get only the bytes
    that the others leave, so that undoing never costs an older version."""
    undone = [version.file for version in versions(path) if version.undone]
    gone = [file for file in undone if new and file.stat().st_size == len(new) and file.read_bytes() == new]
    undone, size = [file for file in undone if file not in gone], len(old)
    for files, room in ((earlier(path), MOST_VERSIONS - 1), (undone, MOST_VERSIONS)):
        for age, file in enumerate(files):
            size += file.stat().st_size
            if age >= room or size > MOST_BYTES:
                gone.append(file)
    return gone


def original_of(path: Path) -> Path | None:
    """The file whose permissions `path` is to have: the one that it is a copy of, or else itself, or
    else its last version."""
    if path.parent.parent.name == FOLDER:
        return original_of(path.parents[2] / path.parent.name)
    return path if path.exists() else next((version.file for version in versions(path)), None)


def _hide_copies(path: Path) -> None:
    """A file may have been made private since its older versions were kept."""
    for copy in folder_of(path).rglob("*"):
        with suppress(OSError):  # the file has gone, or the copy is another account's
            mode = stat.S_IMODE(copy.stat().st_mode)
            allowed = mode & (path.stat().st_mode | stat.S_IRWXU)
            if allowed != mode and copy.is_file() and copy.name != _LOCK:
                copy.chmod(allowed)


@contextmanager
def locked(path: Path, *, start: bool = False) -> Iterator[None]:
    """Wait for any other command on this file. The lock lives with the history, so that a command that
    changes nothing leaves nothing behind; `start` begins a history if there is none."""
    from filelock import FileLock, Timeout  # slow to load, and most commands only read

    folder = folder_of(path)
    with ExitStack() as stack:
        try:
            if start or folder.is_dir():
                folder.mkdir(parents=True, exist_ok=True)
                lock = FileLock(folder.resolve() / _LOCK, is_singleton=True)
                try:
                    stack.enter_context(lock.acquire(timeout=1))
                except Timeout:
                    say(f"Waiting for another command to finish with {path}.")
                    stack.enter_context(lock.acquire())
                _hide_copies(path)
        except OSError as error:
            raise InputError(f"{folder}: cannot be written ({error.strerror})") from None
        yield
