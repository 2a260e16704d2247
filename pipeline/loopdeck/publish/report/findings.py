"""What needs an editor's attention, the gravest first."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from loopdeck.model import BEYOND, LEVELS
from loopdeck.model.canon import LOOK_ALIKE
from loopdeck.publish.report import Reviewed
from loopdeck.words import counted

JUMP = 1.0  # in score, which is a whole level
DIP = 0.1
THIN = 0.1  # of the deck
_FEWEST_FOR_THIN = 8


class Finding(NamedTuple):
    kind: str
    text: str
    puzzles: tuple[int, ...] = ()  # indexes in the deck


def findings(reviewed: Reviewed) -> Iterator[Finding]:
    deck, reviews = reviewed
    for index, (entry, review) in enumerate(zip(deck.entries, reviews, strict=True)):
        if review.trouble:
            yield Finding("Broken", f"{entry.id} {review.trouble}. It cannot be exported.", (index,))
        elif entry.grade and entry.grade.level != review.level:
            text = f"{entry.id} is labelled {entry.grade.level}, but the solver now finds it {review.level}."
            yield Finding("Stale grade", text, (index,))
    yield from _curves(reviewed)
    pairs = {
        (min(index, review.nearest), max(index, review.nearest)): review.likeness
        for index, review in enumerate(reviews)
        if review.nearest is not None and review.likeness and review.likeness > LOOK_ALIKE
    }
    for (a, b), likeness in sorted(pairs.items(), key=lambda pair: -pair[1]):
        text = f"{deck.entries[a].id} and {deck.entries[b].id} share {likeness:.0%} of their links."
        yield Finding("Look-alikes", text, (a, b))
    if closed := tuple(
        n for n, review in enumerate(reviews) if review.level not in ("", LEVELS[0]) and not review.opening
    ):
        text = (
            f"In {counted(len(closed), deck.genre.noun)}, easy steps do not give even one link to start from."
        )
        yield Finding("No easy opening", text, closed)
    if beyond := tuple(n for n, review in enumerate(reviews) if review.level == BEYOND):
        yield Finding(
            "Beyond expert",
            f"Nested what-ifs are needed for {counted(len(beyond), deck.genre.noun)}.",
            beyond,
        )
    levels = Counter(
        entry.grade.level if entry.grade else r.level for entry, r in zip(deck.entries, reviews, strict=True)
    )
    # A deck of one level is that way on purpose.
    for level in LEVELS if len(levels) > 1 and len(reviews) >= _FEWEST_FOR_THIN else ():
        if levels[level] < THIN * len(reviews):
            yield Finding(
                "Thin level",
                f"The {level} level has {levels[level]} of the {counted(len(reviews), deck.genre.noun)}.",
            )


def _curves(reviewed: Reviewed) -> Iterator[Finding]:
    deck, reviews = reviewed
    index_of = {entry.id: index for index, entry in enumerate(deck.entries)}
    for name, run in deck.runs().items():
        scores = [(e.id, e.grade.score if e.grade else reviews[index_of[e.id]].score) for e in run]
        for (first, before), (second, after) in pairwise((key, s) for key, s in scores if s is not None):
            change = round(after - before, 2)
            if change > JUMP or change < -DIP:
                text = f"In {name}, the score goes from {before:.2f} at {first} to {after:.2f} at {second}."
                yield Finding("Jump" if change > 0 else "Dip", text, (index_of[first], index_of[second]))
