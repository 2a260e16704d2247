"""Finished work, kept beside the output so that the same command can resume.

The file is JSON lines: a header, then one line for each finished task. It is never trusted for proof:
the verifier checks every puzzle again before anything is written.
"""

import hashlib
import json
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO
from zlib import crc32

from loopdeck.errors import InputError, Refused

_WORTH_KEEPING = 1.0  # seconds; a shorter run leaves no file behind


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


@cache
def code_digest() -> str:
    """Tells two installations apart even under one version number; their attempts might differ."""
    sources = sorted(Path(__file__).parent.parent.rglob("*.py"), key=Path.as_posix)
    return _digest([crc32(path.read_bytes().replace(b"\r", b"")) for path in sources])


class Checkpoint(AbstractContextManager["Checkpoint"]):
    """Results by key for one `job`. With no `output` it keeps nothing."""

    def __init__(self, output: Path | None = None, job: Any = None) -> None:
        self._path = output and output.with_name(f".{output.name}.checkpoint")
        header = [code_digest() if output else "", _digest(job)]
        self._started = time.monotonic()
        self._file: BinaryIO | None = None
        self._saved: dict[str, bytes] = {}
        self._unsaved: list[bytes] = []
        self._intact = 0  # bytes of the old file worth keeping
        lines = self._intact_lines()
        first = next(lines, None)
        if first and json.loads(first[1]) == header:
            self._saved.update(lines)
        else:
            self._intact = 0
            self.put("job", header)
        self.resumed = bool(self._saved)

    def _intact_lines(self) -> Iterator[tuple[str, bytes]]:
        """Up to the first line that a kill has torn, or anything else has damaged."""
        if self._path and self._path.is_file():
            with self._path.open("rb") as file:
                for line in file:
                    check, _, rest = line.partition(b" ")
                    if check != b"%08x" % crc32(rest):
                        return
                    self._intact += len(line)
                    key, _, value = rest.partition(b" ")
                    yield key.decode(), value

    def take(self, key: str) -> Any:
        """A saved result, or None."""
        return json.loads(self._saved.pop(key, "null"))

    def put(self, key: str, value: Any) -> None:
        if not self._path:
            return
        rest = f"{key} {json.dumps(value, separators=(',', ':'))}\n".encode()
        self._unsaved.append(b"%08x %s" % (crc32(rest), rest))
        if time.monotonic() - self._started < _WORTH_KEEPING:
            return
        try:
            if not self._file:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._file = self._path.open("ab")
                self._file.truncate(self._intact)
            self._file.writelines(self._unsaved)
            self._file.flush()
        except OSError as error:
            raise InputError(f"{self._path}: cannot be written ({error.strerror})") from None
        self._unsaved.clear()

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        with suppress(OSError):
            if self._file:
                self._file.close()
            # After a success or a refusal there is nothing to resume.
            if self._path and (kind is None or issubclass(kind, Refused)):
                self._path.unlink(missing_ok=True)
