"""Where tasks run: in this process, in local processes, or on a Dask cluster.

Results always come back in task order, so nothing downstream can tell which it was.
"""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import AbstractContextManager
from typing import Any, Protocol

from loopdeck.errors import InputError

MAX_JOBS = 256
_WORTH_A_POOL = 0.4  # seconds of work done here first; a short job ends before workers could start
_TASKS_AHEAD = 3  # for each worker


class Pending(Protocol):
    def result(self) -> Any: ...
    def cancel(self) -> object: ...


class Pool(Protocol):
    size: int

    def submit(self, function: Callable[..., Any], *args: Any) -> Pending: ...
    def close(self) -> None: ...


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers(AbstractContextManager["Workers"]):
    """With `jobs` of None, use all cores once the work turns out to be large enough."""

    def __init__(self, jobs: int | None = 1, scheduler: str | None = None) -> None:
        if jobs is not None and not 1 <= jobs <= MAX_JOBS:
            raise InputError(f"jobs must be from 1 to {MAX_JOBS}, not {jobs}")
        self._jobs = jobs or all_cores()
        self._patience = _WORTH_A_POOL if jobs is None else 0.0
        self._pool: Pool | None = None
        if scheduler:
            from loopdeck.run.cluster import Cluster

            self._pool = Cluster(scheduler)

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.close()

    def map(
        self, function: Callable[..., Any], tasks: Iterable[tuple[Any, ...]]
    ) -> Generator[Any, None, None]:
        """Lazily: `tasks` may be endless, and closing the generator drops what was started ahead."""
        ahead: deque[Pending] = deque()
        try:
            for task in tasks:
                if not self._pool and self._jobs > 1 and self._patience <= 0:
                    from loopdeck.run.processes import Processes

                    self._pool = Processes(self._jobs)
                if self._pool:
                    ahead.append(self._pool.submit(function, *task))
                    if len(ahead) > _TASKS_AHEAD * self._pool.size:
                        yield ahead.popleft().result()
                else:
                    started = time.monotonic()
                    result = function(*task)
                    self._patience -= time.monotonic() - started
                    yield result
            while ahead:
                yield ahead.popleft().result()
        finally:
            for pending in ahead:
                pending.cancel()
