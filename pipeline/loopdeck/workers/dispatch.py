"""Where tasks run: in this process, in local processes, or on a Dask cluster.

Results always come back in task order, so nothing downstream can tell which it was.
"""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any

from loopdeck.errors import InputError
from loopdeck.workers.processes import Processes

if TYPE_CHECKING:
    from loopdeck.workers.cluster import Cluster

MAX_JOBS = 256
_WORTH_SHARING = 0.4  # seconds of work done here first; a short job ends before workers could start
_TASKS_AHEAD = 3  # for each worker


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _cluster(address: str) -> "Cluster":
    try:
        from loopdeck.workers.cluster import Cluster
    except ImportError:
        raise InputError('--scheduler needs Dask: install Loopdeck with its "cluster" extra') from None
    return Cluster(address)


class Workers(AbstractContextManager["Workers"]):
    """With `jobs` of None, use all cores once the work turns out to be large enough."""

    def __init__(self, jobs: int | None = 1, scheduler: str | None = None) -> None:
        if jobs is not None and not 1 <= jobs <= MAX_JOBS:
            raise InputError(f"jobs must be from 1 to {MAX_JOBS}, not {jobs}")
        self._jobs = jobs or all_cores()
        self._patience = _WORTH_SHARING if jobs is None else 0.0
        self._executor: Processes | Cluster | None = _cluster(scheduler) if scheduler else None

    def __exit__(self, *_: object) -> None:
        if self._executor:
            self._executor.close()

    def map(
        self, function: Callable[..., Any], tasks: Iterable[tuple[Any, ...]]
    ) -> Generator[Any, None, None]:
        """Lazily: `tasks` may be endless, and closing the generator drops what was started ahead."""
        ahead: deque[Any] = deque()
        try:
            for task in tasks:
                if not self._executor and self._jobs > 1 and self._patience <= 0:
                    self._executor = Processes(self._jobs)
                if self._executor:
                    ahead.append(self._executor.submit(function, *task))
                    if len(ahead) > _TASKS_AHEAD * self._executor.size:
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
