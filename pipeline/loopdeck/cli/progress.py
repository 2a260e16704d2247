"""Progress and tables: bars on a terminal, and an occasional line in a log."""

import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from rich import box, progress
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from loopdeck.cli.output import say
from loopdeck.deck import Deck
from loopdeck.model import LEVELS
from loopdeck.words import counted
from loopdeck.workers.context import Context, Progress
from loopdeck.workers.dispatch import Workers

_LOG_SECONDS = 3
_STALL_SECONDS = 2
_REASONS = 3


class _Shown(Progress):
    def __init__(self) -> None:
        self._reached, self._since = ("", 0), time.monotonic()

    def note(self, text: str) -> None:
        say(text, err=True)

    def _why_stalled(self, task: str, done: int, rejected: Counter[str] | None) -> str:
        """What is rejecting the tries, once a search has gone a while without a find."""
        if (task, done) != self._reached:
            self._reached, self._since = (task, done), time.monotonic()
        if not rejected or time.monotonic() - self._since < _STALL_SECONDS:
            return ""
        reasons = ", ".join(f"{reason} ({count:,})" for reason, count in rejected.most_common(_REASONS))
        return f"{rejected.total():,} rejected, most by {reasons}"


class _Log(_Shown):
    def __init__(self) -> None:
        super().__init__()
        self._last = time.monotonic()

    def update(self, task: str, done: int, total: int, rejected: Counter[str] | None = None) -> None:
        why = self._why_stalled(task, done, rejected)
        if time.monotonic() - self._last > _LOG_SECONDS:
            self._last = time.monotonic()
            self.note(f"{task}: {done:,} of {total:,}" + (f"; {why}" if why else ""))


class _CaptionedBar(progress.Progress):
    caption = ""

    def get_renderables(self) -> Iterator[RenderableType]:
        yield from super().get_renderables()
        if self.caption:
            yield Text(self.caption)


class _Bar(_Shown):
    def __init__(self) -> None:
        super().__init__()
        self.bar = _CaptionedBar(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeElapsedColumn(),
            console=Console(stderr=True),
            transient=True,
        )
        self._task, self._name = self.bar.add_task("starting", total=None), ""

    def update(self, task: str, done: int, total: int, rejected: Counter[str] | None = None) -> None:
        if task != self._name:
            self._name = task
            self.bar.reset(self._task, description=task, total=total)
        self.bar.caption = self._why_stalled(task, done, rejected)
        self.bar.update(self._task, completed=done, total=total)


@contextmanager
def working(jobs: int | None = None, scheduler: str | None = None) -> Iterator[Context]:
    with Workers(jobs, scheduler) as workers:
        if sys.stderr.isatty():
            with (shown := _Bar()).bar:
                yield Context(workers, shown)
        else:
            yield Context(workers, _Log())


def show_deck(deck: Deck, path: object) -> None:
    """What was made, shelf by shelf."""
    seed = f", seed {deck.origin['seed']}" if "seed" in deck.origin else ""
    say(f"{path}: {counted(len(deck.entries), deck.genre.noun)}, verified unique{seed}")
    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    levels = [*LEVELS, *{entry.grade.level for entry in deck.entries if entry.grade}.difference(LEVELS)]
    for heading in ("size", "count", *levels, "scores"):
        table.add_column(heading, justify="right")
    for size, entries in deck.shelves().items():
        grades = [entry.grade for entry in entries if entry.grade]
        counts, scores = Counter(grade.level for grade in grades), [grade.score for grade in grades]
        span = f"{min(scores):.2f} to {max(scores):.2f}" if scores else ""
        table.add_row(size, str(len(entries)), *(str(counts[level]) for level in levels), span)
    Console().print(table)
