"""Reading within the size limit, and writing all or nothing."""

import codecs
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from loopdeck.errors import InputError

MAX_BYTES = 64 * 1024 * 1024
STANDARD_STREAM = Path("-")

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def read_bytes(path: Path) -> bytes:
    try:
        if path == STANDARD_STREAM:
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror})") from None
    if len(data) > MAX_BYTES:
        raise InputError("larger than the limit of 64 MB")
    return data


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a byte-order mark."""
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not encodings and 4 * data[:200].count(0) > len(data[:200]):
        encodings = ["utf-16-le" if data[1:200:2].count(0) > data[:200:2].count(0) else "utf-16-be"]
    for encoding in encodings or ("utf-8", "cp1252"):
        with suppress(UnicodeDecodeError):
            if "\0" not in (text := data.decode(encoding)):
                return text
    if data.startswith(b"PK"):
        raise InputError("this is a workbook or archive, not text; save it as CSV")
    raise InputError("not text in UTF-8, UTF-16 or Windows-1252")


def check_writable(path: Path) -> None:
    """Fail before long work, rather than after it."""
    if path == STANDARD_STREAM:
        raise InputError("this output cannot go to standard output; give a file name")
    if os.path.isdir(path):
        raise InputError(f"{path}: is a folder, but a file name is needed")
    folder = next(parent for parent in path.absolute().parents if exists(parent))
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise InputError(f"{path}: cannot be written, as {folder} is not a writable folder")


def write_files(files: Mapping[Path, bytes]) -> None:
    """Write every file beside its place, then move them all in, so that a failure changes nothing."""
    staged: dict[Path, Path] = {}
    try:
        for path, data in files.items():
            check_writable(path)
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
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror})") from None
    finally:
        for draft in staged.values():
            with suppress(OSError):
                draft.unlink()


def exists(path: Path) -> bool:
    """Whether an argument names a file, even if it is too long or odd to be a name at all."""
    return os.path.exists(path)
