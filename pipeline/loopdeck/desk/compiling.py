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


def until_compiled() -> Iterator[Part]:
    """Wait for the generator, and say why if that will be long."""
    loading, notes = _loading()
    is_told = False
    while wait([loading], _GLANCE).not_done:
        if notes and not is_told:
            is_told = True
            yield {"waiting": notes[0]}
    loading.result()
