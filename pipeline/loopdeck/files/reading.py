"""Reading within the size limit."""

import re
import sys
from pathlib import Path

import chardet

from loopdeck.errors import InputError, quoted, warn

MAX_BYTES = 64 * 1024 * 1024
STANDARD_STREAM = Path("-")
#: Every file that this process has read. `write_files` keeps the old bytes of any that it overwrites.
INPUTS: set[Path] = set()

# Offered other code pages too, chardet mistakes short files in Windows-1252, such as a list of links.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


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
    found = chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS, compat_names=False)
    try:
        text = data.decode(found["encoding"] or "utf-8")
    except UnicodeDecodeError:
        raise InputError(
            "not text in UTF-8, UTF-16 or Windows-1252; if it is a workbook, save it as CSV in UTF-8"
        ) from None
    if found["encoding"] == "cp1252" and (word := re.search(r"\w{0,20}[^\0-\x7f][^\s,;]*", text)):
        warn(f"not UTF-8, so read as Windows-1252; if {quoted(word[0])} is garbled, save the file as UTF-8")
    return text
