"""Writing all or nothing."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from loopdeck.errors import InputError
from loopdeck.files.reading import STANDARD_STREAM, exists


def check_writable(path: Path) -> None:
    """Fail before long work, rather than after it."""
    if path == STANDARD_STREAM:
        raise InputError("this output cannot go to standard output; give a file name")
    if os.path.isdir(path):
        raise InputError(f"{path}: is a folder, but a file name is needed")
    folder = next(parent for parent in path.absolute().parents if exists(parent))
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise InputError(f"{path}: cannot be written, as {folder} is not a writable folder")


def write_files(files: Mapping[Path, bytes | None]) -> None:
    """Write every file beside its place, then move them all in, so that a failure changes nothing."""
    staged: dict[Path, Path] = {}
    try:
        for path, data in files.items():
            check_writable(path)
            if data is None:
                continue
            if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
                path.write_bytes(data)
                continue
            target = path.resolve()
            target.parent.mkdir(parents=True, exist_ok=True)
            staged[target] = draft = target.with_name(f".{target.name[:80]}.{os.getpid()}.{len(staged)}.part")
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
        for path, draft in staged.items():
            draft.replace(path)
        for path in [path for path, data in files.items() if data is None]:
            path.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror})") from None
    finally:
        for draft in staged.values():
            with suppress(OSError):
                draft.unlink()
