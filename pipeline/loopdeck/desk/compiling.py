"""The generator's first run, at the desk."""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache

from loopdeck.deduce.quick.solver import load
from loopdeck.workers.latest import Part

_GLANCE = 0.1  # seconds; a job can be cancelled only between two waits


@cache
def _loading() -> tuple[Future[None], list[str]]:
    """In a thread, so that cancelling a job does not throw away what has been compiled."""
    notes: list[str] = []
    return ThreadPoolExecutor(1).submit(load, notes.append), notes


def why_waiting(seconds: float) -> str | None:
    """None if the generator is ready within so long. Else why not, which is empty while it only loads."""
    loading, notes = _loading()
    if wait([loading], seconds).not_done:
        return "".join(notes)
    loading.result()
    return None


def until_compiled() -> Iterator[Part]:
    """Wait for the generator. If that will be long, say why, and take it back at the end."""
    told = ""
    while (why := why_waiting(_GLANCE)) is not None:
        if why != told:
            told = why
            yield {"waiting": why}
    if told:
        yield {"waiting": ""}
