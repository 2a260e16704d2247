"""The one way that files are written: all or nothing, and never at the cost of a deck or an input."""

import os
import re
import secrets
import shlex
import shutil
import stat
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from os.path import exists
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock

from loopdeck.errors import InputError, Refused
from loopdeck.files.history import keeping, locked, original_of, say
from loopdeck.files.reading import INPUTS, MAX_BYTES, STANDARD_STREAM

#: New contents by path. None deletes a file.
Files = Mapping[Path, bytes | None]

_DECK = re.compile(rb'"format"\s*:\s*"loopdeck/')
_ANY_WRITER = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
_PART = re.compile(r"\..*\.([0-9]+)\.[0-9]+\.part")


class ChangedMeanwhile(Refused):
    """Someone saved a file between a command's reading it and its writing."""


class Private(bytes):
    """Content that tells what a `source` holds, so that its file may be no more readable than that one."""

    source: Path


def as_private_as(sources: Iterable[Path], files: Files) -> dict[Path, bytes | None]:
    """These files, to be written with the permissions of the most private source, if any is private."""
    guarded = dict(files)
    source = _most_private(sources)
    if source and not source.stat().st_mode & stat.S_IROTH:
        for path, data in files.items():
            if data is not None:
                guarded[path] = private = Private(data)
                private.source = _most_private([path, source]) or source
    return guarded


def _most_private(paths: Iterable[Path]) -> Path | None:
    readers = stat.S_IROTH | stat.S_IRGRP
    return min(
        filter(os.path.isfile, paths),
        key=lambda path: (path.stat().st_mode & readers).bit_count(),
        default=None,
    )


def check_writable(path: Path) -> None:
    """Fail before long work, rather than after it."""
    check_place(path)
    # A rename would get past the file's own permissions, and so would an administrator.
    if os.path.isfile(path) and not (os.access(path, os.W_OK) and path.stat().st_mode & _ANY_WRITER):
        raise InputError(f"{path}: is read-only, so nothing was written; make it writable, or use a copy")


def check_place(path: Path) -> None:
    """Enough for a file that may turn out not to change."""
    if path == STANDARD_STREAM:
        raise InputError("this output cannot go to standard output; give a file name")
    if os.path.isdir(path):
        raise InputError(f"{path}: is a folder, but a file name is needed")
    if not (folder := next(filter(exists, path.absolute().parents), None)):
        raise InputError(f"{path}: cannot be written, as there is no drive {path.anchor}")
    if not _is_device(path) and not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise InputError(f"{path}: cannot be written, as {folder} is not a writable folder")


def write_files(files: Files, *, unchanged: Files | None = None, history: bool = True) -> None:
    """Change all of these files or none. A deck or an input that is overwritten goes to its history.

    `unchanged` is what some files held when the work began; if one differs now, nothing is written.
    """
    expected, changes, precious = dict(unchanged or {}), dict[Path, bytes | None](), []
    for path, data in files.items():
        check_place(path)
        if data and len(data) > MAX_BYTES and _is_deck(data[:100]):
            raise InputError(f"{path}: the deck would be too large to read back; the limit is 64 MB")
        with _writing(path):
            if _is_device(path):
                path.write_bytes(data or b"")
            elif (old := current(path)) != data or isinstance(data, Private):
                check_writable(path)
                changes[path] = data
                is_precious = _is_deck(old) or _is_deck(data) or path.resolve() in INPUTS
                if history and old and old != data and is_precious:
                    precious.append(path)
    kept = {}
    with ExitStack() as locks:
        for path in sorted({*precious, *expected}, key=Path.resolve):
            locks.enter_context(locked(path, start=path in precious))
        for path in precious:
            with _writing(path):
                old = expected.setdefault(path, current(path)) or b""
                copies = keeping(path, old, changes[path])
                kept[path] = next(iter(copies))
                changes = copies | changes
        try:
            _swap(changes, expected)
        finally:
            _clear_parts({path.resolve().parent for path in (*files, *changes)})
    for path in files.keys() - changes.keys():
        with suppress(OSError):
            os.utime(path)  # as good as written, for a `make` that goes by dates
    for path, place in kept.items():
        undo = f"loopdeck edit undo {shlex.quote(path.as_posix())}"
        say(f"The old file is kept as {place}\nTo bring it back: {undo}")


def current(path: Path) -> bytes | None:
    return path.read_bytes() if os.path.isfile(path) else None


def _is_device(path: Path) -> bool:
    """A device or a pipe cannot be replaced, only written to."""
    return exists(path) and not os.path.isfile(path)


def _is_deck(data: bytes | None) -> bool:
    """Even a damaged one, and in any encoding."""
    return bool(data and _DECK.search(data.replace(b"\0", b"")))


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror or error})") from None


def _swap(changes: Files, expected: Files) -> None:
    """Write each file beside its place, with a copy of the old one; then move them all in, or back out."""
    run = str(secrets.randbits(40))
    targets = {path: path.resolve() for path in changes}
    with ExitStack() as locks:
        for folder, path in {target.parent: path for path, target in targets.items()}.items():
            with _writing(path):
                folder.mkdir(parents=True, exist_ok=True)
                locks.enter_context(_run_lock(folder, run))
        moves = []
        for number, (path, target) in enumerate(targets.items()):
            draft, backup = (target.with_name(f".{kind}.{run}.{number}.part") for kind in ("new", "old"))
            with _writing(path):
                _stage(target, changes[path], draft, backup)
            moves.append((path, draft, backup))
        for path, content in expected.items():
            with _writing(path):
                if current(path) != content:
                    raise ChangedMeanwhile(
                        f"{path} was changed while this command ran, so nothing was written; run it again"
                    )
        with ExitStack() as undo:
            for path, draft, backup in moves:
                target = targets[path]
                with _writing(path):
                    if changes[path] is None:
                        undo.callback(_restore, target, target, backup)
                        target.unlink(missing_ok=True)
                    else:
                        undo.callback(_restore, target, draft, backup)
                        draft.replace(target)
            undo.pop_all()


def _stage(target: Path, data: bytes | None, draft: Path, backup: Path) -> None:
    if data is not None:
        with _created(draft, data.source if isinstance(data, Private) else original_of(target)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    if target.exists():
        with _created(backup, target) as file:
            file.write(target.read_bytes())


@contextmanager
def _created(path: Path, like: Path | None) -> Iterator[BinaryIO]:
    """A new file that is at no moment more readable than the one that it is `like`."""
    with open(path, "xb", opener=partial(os.open, mode=0o600 if like else 0o666)) as file:
        yield file
    if like:
        mode, group = stat.S_IMODE(like.stat().st_mode) | stat.S_IWUSR, like.stat().st_gid
        try:
            if path.stat().st_gid != group:
                shutil.chown(path, group=group)
        except PermissionError:
            mode &= ~stat.S_IRWXG | (mode & stat.S_IRWXO) << 3  # our own group gets what anyone does
        path.chmod(mode)


def _restore(target: Path, moved: Path, backup: Path) -> None:
    """Take back one move, if it happened: that is, if the file that was to be `moved` has gone."""
    try:
        if moved.exists():
            return
        if backup.exists():
            backup.replace(target)
        else:
            target.unlink(missing_ok=True)
    except OSError as error:
        say(f"{target} could not be put back as it was ({error.strerror or error}).")


def _run_lock(folder: Path, run: str) -> FileLock:
    """A run holds a lock in each folder that has its `.part` files, so those of a killed run can be told."""
    return FileLock(folder / f".lock.{run}.0.part", blocking=False)


def _clear_parts(folders: Iterable[Path]) -> None:
    for folder in folders:
        parts: dict[str, list[Path]] = {}
        for part in folder.glob(".*.part"):
            if match := _PART.fullmatch(part.name):
                parts.setdefault(match[1], []).append(part)
        for run, found in parts.items():
            with suppress(OSError):  # as when the lock is held
                with (lock := _run_lock(folder, run)):
                    pass
                for part in [*found, Path(lock.lock_file)]:
                    part.unlink(missing_ok=True)
