"""What the public calls have in common: their kinds of argument, and where their notes go."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from os import PathLike

from loopdeck.workers.context import Context, Progress
from loopdeck.workers.dispatch import Workers

File = str | PathLike[str]


class _Notes(Progress):
    def note(self, text: str) -> None:
        print(text, file=sys.stderr)


@contextmanager
def working(jobs: int = 1) -> Iterator[Context]:
    with Workers(jobs) as workers:
        yield Context(workers, _Notes())


def several(items: File | Iterable[File]) -> list[str]:
    """A lone string is one item, and not its letters."""
    return [*map(str, [items] if isinstance(items, str | PathLike) else items)]


def is_content(source: object) -> bool:
    """No path or URL has a line break."""
    return isinstance(source, str) and "\n" in source
