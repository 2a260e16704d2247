"""What a long job needs around it: workers, a checkpoint, and someone to tell."""

from collections import Counter
from dataclasses import dataclass, field, replace

from loopdeck.workers.checkpoint import Checkpoint
from loopdeck.workers.dispatch import Workers


class Progress:
    """Says nothing; the command line has one that does."""

    def update(self, task: str, done: int, total: int, rejected: Counter[str] | None = None) -> None:
        """A search also gives its count of the tries `rejected` for each reason."""

    def note(self, text: str) -> None:
        pass


@dataclass(frozen=True)
class Context:
    workers: Workers = field(default_factory=Workers)
    progress: Progress = field(default_factory=Progress)
    checkpoint: Checkpoint = field(default_factory=Checkpoint)

    def resuming(self, checkpoint: Checkpoint) -> "Context":
        if checkpoint.resumed:
            self.progress.note("Resuming from the checkpoint of an interrupted run.")
        return replace(self, checkpoint=checkpoint)
