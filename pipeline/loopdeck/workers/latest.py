"""A process that works only on the latest thing asked of it, and tells what it finds as it goes.

A job is a generator of parts. A new job interrupts the one that is running, as Ctrl-C would. That is much
quicker than starting another process, and keeps what this one has loaded.
"""

import _thread
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any

from loopdeck.errors import LoopdeckError
from loopdeck.workers.processes import interrupts_held

#: Something found. If a job fails, its last part has the key "error".
Part = dict[str, Any]
Job = Callable[[], Iterable[Part]]

_KEPT = 20  # finished jobs


@dataclass
class _Findings:
    parts: list[Part] = field(default_factory=list)
    is_done: bool = False


class Latest:
    """Any thread may call it. Jobs with the same key must find the same."""

    def __init__(self) -> None:
        self._news = threading.Condition()
        self._findings: dict[Hashable, _Findings] = {}
        self._running: Hashable | None = None
        self._ticket = 0  # of the latest job, to tell its parts from a cancelled one's
        self._process: multiprocessing.process.BaseProcess | None = None

    def start(self, key: Hashable, job: Job) -> None:
        """Cancel any other job, and begin this one unless it has been done."""
        with self._news:
            if key == self._running:
                return
            self.cancel()
            if key not in self._findings:
                self._findings = dict([*self._findings.items()][-_KEPT:]) | {key: _Findings()}
                self._running = key
                self._send(job)

    def cancel(self) -> None:
        with self._news:
            if self._running is not None:
                del self._findings[self._running]
                self._running = None
                self._send(tuple)  # a job with no parts
                self._news.notify_all()

    def watch(self, key: Hashable, job: Job, seen: int, seconds: float) -> tuple[list[Part], bool]:
        """A job's parts so far, once there are more than `seen` or the time is up; and whether that is all.
        Watching starts a job only if no other is running, so that two watchers take turns."""
        with self._news:
            if key not in self._findings and self._running is None:
                self.start(key, job)
            found, ticket = self._findings.get(key, _Findings()), self._ticket
            self._news.wait_for(
                lambda: found.is_done or len(found.parts) > seen or self._ticket != ticket, seconds
            )
            return list(found.parts), found.is_done

    def close(self) -> None:
        if process := self._process:
            process.kill()

    def _send(self, job: Job) -> None:
        if not self._process:
            context = multiprocessing.get_context("spawn")
            self._pipe, theirs = context.Pipe()
            self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
            with interrupts_held():
                self._process.start()
            theirs.close()
            threading.Thread(target=self._collect, args=(self._pipe,), daemon=True).start()
        self._ticket += 1
        with suppress(OSError):  # it has died, which `_collect` is about to report
            self._pipe.send((self._ticket, job))

    def _collect(self, pipe: Connection) -> None:
        with suppress(EOFError, OSError):
            while True:
                self._note(*pipe.recv())
        with self._news:
            self._process = None
            self._note(self._ticket, {"error": "the solver's process died; is the machine out of memory?"})
            self._note(self._ticket, None)

    def _note(self, ticket: int, part: Part | None) -> None:
        with self._news:
            if ticket != self._ticket or self._running is None:
                return
            if part is None:
                self._findings[self._running].is_done, self._running = True, None
            else:
                self._findings[self._running].parts.append(part)
            self._news.notify_all()


class _Cancelled(BaseException):
    pass


def _serve(pipe: Connection) -> None:
    jobs = SimpleQueue[tuple[int, Job]]()
    may_stop = False  # never half way through sending a part

    def listen() -> None:
        with suppress(EOFError, OSError):
            while True:
                jobs.put(pipe.recv())
                _thread.interrupt_main()
        os._exit(0)  # the parent has gone

    def interrupted(*_: object) -> None:
        nonlocal may_stop
        if may_stop and not jobs.empty():
            may_stop = False
            raise _Cancelled

    signal.signal(signal.SIGINT, interrupted)
    threading.Thread(target=listen, daemon=True).start()
    while True:
        ticket, job = jobs.get()
        parts = _with_failure(job)
        with suppress(_Cancelled, OSError):
            while True:
                may_stop = True
                interrupted()
                part = next(parts, None)
                may_stop = False
                pipe.send((ticket, part))
                if part is None:
                    break


def _with_failure(job: Job) -> Iterator[Part]:
    try:
        yield from job()
    except LoopdeckError as error:
        yield {"error": str(error)}
    except Exception as error:
        traceback.print_exc()
        yield {"error": f"a fault in Loopdeck: {error!r}"}
