"""The short walkthrough: insights spelt out, and the routine between them folded into a line each."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from loopdeck.deduce.explain import Step
from loopdeck.model import BEYOND, LEVELS
from loopdeck.words import counted, listed

_SHARE = 0.25  # of the words of all steps; past this, the lesser insights are folded too
_NAMED_TECHNIQUES = 2


class Passage(NamedTuple):
    """`steps[first:stop]`: one insight, or a run of routine."""

    first: int
    stop: int
    routine: bool
    text: str


def walkthrough(steps: Sequence[Step]) -> list[Passage]:
    """The hardest steps are spelt out first, and one always is unless all are easy."""
    ranks = [(*LEVELS, BEYOND).index(step["level"]) for step in steps]
    insights = sorted((n for n, rank in enumerate(ranks) if rank), key=lambda n: -ranks[n])
    room, chosen = _SHARE * sum(len(step["text"].split()) for step in steps), set(insights[:1])
    passages = _passages(steps, chosen)
    for index in insights[1:]:
        longer = _passages(steps, chosen | {index})
        if sum(len(passage.text.split()) for passage in longer) > room:
            break
        passages, chosen = longer, chosen | {index}
    return passages


def every_insight(steps: Sequence[Step]) -> list[Passage]:
    """Only the easy steps are folded."""
    return _passages(steps, {n for n, step in enumerate(steps) if step["level"] != LEVELS[0]})


def _passages(steps: Sequence[Step], spelt_out: set[int]) -> list[Passage]:
    passages = []
    for insight, group in groupby(range(len(steps)), spelt_out.__contains__):
        run = list(group)
        if insight:
            passages += [Passage(n, n + 1, False, steps[n]["text"]) for n in run]
        else:
            passages.append(Passage(run[0], run[-1] + 1, True, _summary(steps[run[0] : run[-1] + 1])))
    return passages


def _summary(steps: Sequence[Step]) -> str:
    names = Counter(step["technique"] for step in steps if step["level"] != LEVELS[0])
    shown = [name for name, _ in names.most_common(_NAMED_TECHNIQUES)] + ["more"] * (
        len(names) > _NAMED_TECHNIQUES
    )
    start = f"With {listed(shown)}," if names else "By easy steps,"
    if drawn := [link for step in steps for link in step["on"]]:
        return f"{start} draw {listed(_lines(drawn))}."
    ruled_out = [link for step in steps for link in step["off"]]
    return (
        f"{start} rule out {listed(ruled_out) if len(ruled_out) <= 4 else counted(len(ruled_out), 'link')}."
    )


def _lines(links: list[str]) -> list[str]:
    """Links joined end to end, such as A1-B1-B2. A line is not carried through a crossing."""
    uses = Counter(cell for link in links for cell in link.split("-"))
    lines: list[list[str]] = []
    for link in links:
        line = link.split("-")
        for _ in range(2):
            line.reverse()
            if uses[line[-1]] == 2 and (other := next((o for o in lines if line[-1] in (o[0], o[-1])), None)):
                lines.remove(other)
                line += other[1:] if other[0] == line[-1] else other[-2::-1]
        lines.append(line)
    return sorted("-".join(min(line, line[::-1])) for line in lines)
