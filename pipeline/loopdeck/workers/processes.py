"""A pool of local processes in which a dead worker costs only its own task.

`ProcessPoolExecutor` fails all pending work when one worker dies, and cannot stop a running task.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import Any

from loopdeck.errors import LoopdeckError

_MOST_ON_WINDOWS = 61  # `wait` takes at most 63 handles there
_LIVES = 3  # a task that outlives this many workers is itself the trouble


@dataclass
class _Task:
    pool: "Processes"
    call: tuple[Callable[..., Any], tuple[Any, ...]]
    outcome: tuple[bool, Any] | None = None
    deaths: int = 0
    cancelled: bool = False

    def result(self) -> Any:
        self.pool.turn(block=False)
        while self.outcome is None:
            self.pool.turn(block=True)
        succeeded, value = self.outcome
        if not succeeded:
            raise value
        return value

    def cancel(self) -> None:
        self.cancelled = True


class Processes:
    def __init__(self, size: int) -> None:
        self.size = min(size, _MOST_ON_WINDOWS) if sys.platform == "win32" else size
        self._waiting: deque[_Task] = deque()
        self._processes: dict[Connection, multiprocessing.process.BaseProcess] = {}
        self._running: dict[Connection, _Task] = {}

    def submit(self, function: Callable[..., Any], *args: Any) -> _Task:
        self._waiting.append(task := _Task(self, (function, args)))
        self._dispatch()
        return task

    def turn(self, block: bool) -> None:
        """Collect what has finished, and hand out more."""
        ready = wait(list(self._running), None if block else 0)
        for pipe in [pipe for pipe in self._running if pipe in ready]:
            try:
                self._running[pipe].outcome = pipe.recv()
                del self._running[pipe]
            except (EOFError, OSError):
                self._bury(pipe)
        self._dispatch()

    def _dispatch(self) -> None:
        while self._waiting and len(self._running) < self.size:
            if (task := self._waiting.popleft()).cancelled:
                continue
            pipe = (
                next((pipe for pipe in self._processes if pipe not in self._running), None) or self._start()
            )
            self._running[pipe] = task
            try:
                pipe.send(task.call)
            except OSError:
                self._bury(pipe)

    def _start(self) -> Connection:
        context = multiprocessing.get_context("spawn")  # forking beside the progress thread is unsafe
        ours, theirs = context.Pipe()
        self._processes[ours] = process = context.Process(target=_serve, args=(theirs,), daemon=True)
        with interrupts_held():
            process.start()
        theirs.close()
        return ours

    def _bury(self, pipe: Connection) -> None:
        task = self._running.pop(pipe)
        self._stop(pipe)
        task.deaths += 1
        if task.deaths >= _LIVES:
            raise LoopdeckError(f"{_LIVES} workers died on the same task; is the machine out of memory?")
        self._waiting.appendleft(task)

    def _stop(self, pipe: Connection) -> None:
        process = self._processes.pop(pipe)
        if process.pid:
            process.kill()
            process.join()
        pipe.close()

    def close(self) -> None:
        for pipe in list(self._processes):
            self._stop(pipe)


@contextmanager
def interrupts_held() -> Iterator[None]:
    """A worker inherits this, so Ctrl-C cannot hit it while it is still starting up."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # starting it would lift the hold
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    threading.Thread(target=_follow_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            function, args = pipe.recv()
            try:
                outcome = True, function(*args)
            except Exception as error:
                outcome = False, error
            pipe.send(outcome)


def _follow_parent() -> None:
    """Leave with the parent, even if it was killed outright."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
