"""Stage 7: choosing from the pool, and putting the deck in order."""

from collections import Counter
from collections.abc import Sequence

from loopdeck.deck import Entry
from loopdeck.generator.candidate import Candidate
from loopdeck.generator.dedupe import Gallery
from loopdeck.genres import Genre, genre_of
from loopdeck.model import LEVELS
from loopdeck.model.canon import LOOK_ALIKE

_SAME_FLAVOUR = 2.0  # the cost of each earlier pick with the same seam totals, say


def choose(
    pool: Sequence[Candidate], count: int, gallery: Gallery, flavours: Counter[object]
) -> list[Candidate]:
    """Spread the picks over the pool's scores: cut it into `count` bands, and take from each the
    candidate that is handsomest and least like those taken. Adds the picks to `gallery` and `flavours`."""
    ranked = sorted(pool, key=lambda candidate: candidate.grade.score)

    def merit(candidate: Candidate) -> tuple[bool, float]:
        sampler, likeness = genre_of(candidate.puzzle).sampler, gallery.closest(candidate.loop)
        repeats = flavours[sampler.flavour(candidate.puzzle)]
        charm = sampler.charm(candidate.puzzle.grid, candidate.loop)
        return likeness <= LOOK_ALIKE, charm - likeness / 2 - _SAME_FLAVOUR * repeats

    chosen = []
    for band in range(count):
        choices = ranked[band * len(ranked) // count : (band + 1) * len(ranked) // count]
        pick = max(choices, key=merit) if len(choices) > 1 else choices[0]
        chosen.append(pick)
        gallery.add(pick.loop)
        if (flavour := genre_of(pick.puzzle).sampler.flavour(pick.puzzle)) is not None:
            flavours[flavour] += 1
    return chosen


def puzzle_id(genre: Genre, number: int, count: int) -> str:
    return f"{genre.prefix}{number:0{max(2, len(str(count)))}}"


def arrange(
    genre: Genre, picks: Sequence[tuple[Candidate, int]]
) -> tuple[tuple[Entry, ...], tuple[tuple[str, ...], ...]]:
    """Number the picks, each given with its recipe shelf, so that every shelf and game rises in score."""
    sizes = list(dict.fromkeys(candidate.puzzle.grid for candidate, _ in picks))
    rising = sorted(picks, key=lambda pick: (sizes.index(pick[0].puzzle.grid), pick[0].grade.score))
    games = genre.presentation.games(len(picks))
    numbers = [number for game in games for number in game]
    numbers += range(len(numbers) + 1, len(picks) + 1)
    if games:
        # The first game is the introduction: the most compact of the gentlest.
        gentlest = sorted(
            rising,
            key=lambda p: (LEVELS.index(p[0].grade.level), genre.presentation.opening_rank(p[0].puzzle)),
        )
        opening = {id(pick) for pick in gentlest[: len(games[0])]}
        rising.sort(key=lambda pick: (id(pick) not in opening, pick[0].grade.score))
    entries = {
        number: candidate.entry(puzzle_id(genre, number, len(picks)), shelf)
        for number, (candidate, shelf) in zip(numbers, rising, strict=True)
    }
    named_games = tuple(tuple(entries[number].id for number in game) for game in games)
    return tuple(entries[number] for number in sorted(entries)), named_games
