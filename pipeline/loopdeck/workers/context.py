"""What a long job needs around it: workers, a checkpoint, and someone to tell."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, TypeVar

from loopdeck.workers.checkpoint import Checkpoint
from loopdeck.workers.dispatch import Workers

Item = TypeVar("Item")
Result = TypeVar("Result")


class Progress:
    """Says nothing; the command line has one that does."""

    def update(self, task: str, done: int, total: int, rejected: Counter[str] | None = None) -> None:
        """A search also gives its count of the tries `rejected` for each reason."""

    def searching(self, deck: str, found: int, wanted: int, total: int) -> None:
        """Of a deck's `total`, so many are `found`, and the next searches are for the `wanted` ones."""

    def note(self, text: str) -> None:
        pass


@dataclass(frozen=True)
class Context:
    workers: Workers = field(default_factory=Workers)
    progress: Progress = field(default_factory=Progress)
    checkpoint: Checkpoint = field(default_factory=Checkpoint)
    #: The puzzles that this job has explained, so that its exports and its report share the work.
    explained: dict[Hashable, bytes] = field(default_factory=dict)

    def each(
        self, task: str, function: Callable[[Item], Result], items: Sequence[Item], batch: int = 8
    ) -> Iterator[Result]:
        """`map`, shared among the workers a batch at a time, with progress shown."""
        tasks = ((function, items[start : start + batch]) for start in range(0, len(items), batch))
        for done, result in enumerate(chain.from_iterable(self.workers.map(_all, tasks)), 1):
            self.progress.update(task, done, len(items))
            yield result

    def resuming(self, checkpoint: Checkpoint) -> "Context":
        if checkpoint.resumed:
            self.progress.note("Resuming from the checkpoint of an interrupted run.")
        return replace(self, checkpoint=checkpoint)


def _all(function: Callable[[Any], Any], items: Sequence[Any]) -> list[Any]:
    return [function(item) for item in items]
