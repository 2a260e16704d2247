"""The same tasks on a Dask cluster."""

import logging
from asyncio import CancelledError
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from distributed import Client

from loopdeck.errors import InputError, LoopdeckError, quoted
from loopdeck.workers.checkpoint import code_digest

_CONNECT_SECONDS = 5
_WORKER_SECONDS = 30


class Cluster:
    def __init__(self, address: str) -> None:
        # Dask logs a lost scheduler as a traceback. Each failure also reaches us, and is told in a line.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        self._address = address
        connect: Any = Client  # it has no type annotations
        try:
            self._client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach a Dask scheduler at {quoted(address)}: {error}") from None
        try:
            self._wait_for_workers()
            self.size = max(2, sum(self._client.nthreads().values()))
        except BaseException:
            self.close()
            raise

    def _wait_for_workers(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise InputError(
                f"the scheduler at {self._address} has had no worker for {_WORKER_SECONDS} s"
            ) from None

    def submit(self, function: Callable[..., Any], *args: Any) -> "_Pending":
        # Dask looks inside lists and tuples for tasks of its own; a partial is opaque to it.
        task = partial(_run, code_digest(), function, args)
        with self._in_one_line():
            return _Pending(self, self._client.submit(task, pure=False))

    def wait(self, future: Any) -> Any:
        with self._in_one_line():
            while True:
                try:
                    return future.result(timeout=_CONNECT_SECONDS)
                except TimeoutError:
                    self._wait_for_workers()

    @contextmanager
    def _in_one_line(self) -> Iterator[None]:
        try:
            yield
        except LoopdeckError:
            raise
        except (Exception, CancelledError) as error:
            cause = f"{type(error).__name__}: {error}".splitlines()[0]
            if self._client.status != "running":
                cause = "its scheduler has gone"
            raise LoopdeckError(
                f"the cluster at {self._address} failed ({cause}); run the same command again to resume"
            ) from None

    def close(self) -> None:
        self._client.close()


class _Pending(NamedTuple):
    cluster: Cluster
    future: Any

    def result(self) -> Any:
        return self.cluster.wait(self.future)

    def cancel(self) -> None:
        self.future.release()


def _run(code: str, function: Callable[..., Any], args: tuple[Any, ...]) -> Any:
    if code != code_digest():
        raise InputError("a worker has a different release of Loopdeck, so the results would differ")
    return function(*args)
