"""Finished work, kept in an SQLite file beside the output so that the same command can resume.

It is never trusted for proof: the verifier checks every puzzle again before anything is written.
"""

import hashlib
import json
import sqlite3
import time
from contextlib import AbstractContextManager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from loopdeck.errors import InputError, Refused

_WORTH_KEEPING = 1.0  # seconds; a shorter run leaves no file behind
_SAVE_EVERY = 0.25  # seconds; each commit waits for the disk


@cache
def code_digest() -> str:
    """Tells two installations apart even under one version number; their attempts might differ."""
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parent.parent.rglob("*.py"), key=Path.as_posix):
        digest.update(path.read_bytes().replace(b"\r", b""))
    return digest.hexdigest()


class Checkpoint(AbstractContextManager["Checkpoint"]):
    """Results by key for one `job`. With no `output` it keeps nothing."""

    def __init__(self, output: Path | None = None, job: Any = None) -> None:
        self._path = output and output.with_name(f".{output.name}.checkpoint")
        self._store: sqlite3.Connection | None = None
        self._unsaved: dict[str, str] = {}
        self._due = time.monotonic() + _WORTH_KEEPING
        self.resumed = False
        if not self._path:
            return
        identity = [code_digest(), json.dumps(job, sort_keys=True)]
        if self._path.is_file():
            with suppress(sqlite3.Error, ValueError):  # a damaged file is as good as none
                self._store = sqlite3.connect(self._path)
                whole = self._store.execute("PRAGMA quick_check").fetchone() == ("ok",)
                self.resumed = whole and self.take("job") == identity
        if not self.resumed:
            self._close()  # another job's file stays until this one has something to keep
            self._unsaved["job"] = json.dumps(identity)

    def take(self, key: str) -> Any:
        """A saved result, or None."""
        row = self._store and self._store.execute("SELECT value FROM results WHERE key = ?", [key]).fetchone()
        return json.loads(row[0]) if row else None

    def put(self, key: str, value: Any) -> None:
        if self._path:
            self._unsaved[key] = json.dumps(value, separators=(",", ":"))
            if time.monotonic() >= self._due:
                try:
                    self._save(self._path)
                except (OSError, sqlite3.Error) as error:
                    cause = getattr(error, "strerror", error)
                    raise InputError(f"{self._path}: cannot be written ({cause})") from None

    def _save(self, path: Path) -> None:
        if not self._store:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
            self._store = sqlite3.connect(path)
        with self._store as store:
            store.execute("CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, value TEXT)")
            store.executemany("REPLACE INTO results VALUES (?, ?)", self._unsaved.items())
        self._unsaved.clear()
        self._due = time.monotonic() + _SAVE_EVERY

    def _close(self) -> None:
        if self._store:
            self._store.close()
            self._store = None

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        # After a success or a refusal there is nothing to resume.
        finished = kind is None or issubclass(kind, Refused)
        with suppress(OSError, sqlite3.Error):
            if self._path and self._store and not finished:
                self._save(self._path)
        self._close()
        if self._path and finished:
            with suppress(OSError):
                self._path.unlink(missing_ok=True)
