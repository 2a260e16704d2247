"""Reading within the size limit."""

import codecs
import os
import sys
from contextlib import suppress
from pathlib import Path

from loopdeck.errors import InputError

MAX_BYTES = 64 * 1024 * 1024
STANDARD_STREAM = Path("-")
#: Every file that this process has read. `write_files` keeps the old bytes of any that it overwrites.
INPUTS: set[Path] = set()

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
            INPUTS.add(path.resolve())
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


def exists(path: Path) -> bool:
    """Whether an argument names a file, even if it is too long or odd to be a name at all."""
    return os.path.exists(path)
