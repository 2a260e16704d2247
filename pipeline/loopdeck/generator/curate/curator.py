"""Choosing from the pool, and putting the deck in order."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from zlib import crc32

from loopdeck.deck import Entry
from loopdeck.deck.dealing import difficulties
from loopdeck.deck.naming import puzzle_id
from loopdeck.deduce.solve.insights import LATEST_ONSET, Insights
from loopdeck.generator.candidate import Candidate
from loopdeck.generator.curate.dedupe import Seen, Sieve
from loopdeck.generator.curate.likeness import Gallery
from loopdeck.generator.curate.pool import Pool
from loopdeck.generator.layouts import layout_name
from loopdeck.genres import Genre
from loopdeck.model import LEVELS, Grid, Puzzle
from loopdeck.model.canon import LOOK_ALIKE, shape
from loopdeck.model.loop import is_one_loop
from loopdeck.recipe.order import Order

_TURNS, _LIKENESS = 0.1, 0.8  # what they weigh in picking, beside a loop's charm
_SAME_FLAVOUR = 2.0  # the cost of each earlier pick with the same seam totals, say
_INTEREST = 0.02  # for each merit of a solve: about as much as one more cell in forty on the loop


class Curator:
    """Knows what a deck holds and what it may not hold, and picks the candidates that suit it."""

    def __init__(
        self,
        genre: Genre,
        likeness: float | None,
        entries: Sequence[Entry] = (),
        excluded: Iterable[str] = (),
        rejected: Iterable[str] = (),
    ) -> None:
        self._sampler, self._likeness = genre.sampler, likeness
        self._seen, self._flavours = Seen(genre.rules.wrap), Counter[object]()
        #: The techniques of the insights of all picks, and of the last one.
        self._tricks, self._last_tricks = Counter[str](), set[str]()
        self._galleries: dict[Grid, Gallery] = {}
        self._last_pool: Pool | None = None
        for entry in entries:
            if is_one_loop(grid := entry.puzzle.grid, entry.solution):
                self._seen.bar([shape(grid, entry.solution)])
                self._hold(entry.puzzle, entry.solution)
        self._seen.bar(rejected, "rejected by the editor")
        self._seen.bar(excluded, "used in an excluded deck")
        #: Differs with the shapes that were barred from the start.
        self.salt = f"/{crc32(' '.join(sorted(self._seen.shapes)).encode())}" if self._seen.shapes else ""

    def sieve(self, grid: Grid) -> Sieve:
        apart = None if self._likeness is None else (self._gallery(grid).copy(), self._likeness)
        return Sieve(self._seen, apart)

    def pool(self, order: Order, count: int, least_varied: int) -> Pool:
        """An empty one. It gets the last one's leftovers, if their orders differ only in a lower level."""
        pool, last = Pool(order, count, least_varied), self._last_pool
        if last and order in map(last.order.at_level, range(last.order.level or 0)):
            pool.handed_down = last.leftovers
        return pool

    def choose(self, pool: Pool, count: int, varied: bool) -> list[Candidate]:
        """Spread the picks over the pool's scores: cut it into bands, and take from each the candidate of
        most merit. Slid twins make up the number, as far as they can."""
        self._last_pool = pool
        ranked = sorted(pool.fresh, key=lambda candidate: candidate.grade.score)
        if varied:
            ranked = _few_of_one_trick(ranked, count)
        bands, chosen, variety = min(count, len(ranked)), [], 0
        for band in range(bands):
            choices = ranked[band * len(ranked) // bands : (band + 1) * len(ranked) // bands]
            if varied and variety <= 0:
                choices = [each for each in choices if each.variety >= 0] or choices
            chosen.append(self.take(max(choices, key=self._merit) if len(choices) > 1 else choices[0]))
            variety += chosen[-1].variety
        gallery = self._gallery(pool.order.grid)
        for twin in _by_turns(pool.twins):
            if len(chosen) < count and (
                self._likeness is None or gallery.closest(twin.loop) <= self._likeness
            ):
                chosen.append(self.take(twin))
        return chosen

    def _merit(self, candidate: Candidate) -> tuple[bool, float]:
        puzzle, loop = candidate.puzzle, candidate.loop
        likeness = self._gallery(puzzle.grid).closest(loop)
        repeats = self._flavours[self._sampler.flavour(puzzle)]
        looks = self._sampler.charm(puzzle.grid, loop) + _TURNS * puzzle.grid.turns(loop)
        looks -= _LIKENESS * likeness + _SAME_FLAVOUR * repeats
        return likeness <= LOOK_ALIKE, looks + self._interest(candidate.insights)

    def _interest(self, insights: Insights) -> float:
        """More for a second insight, an early one, a technique that the deck lacks, and a change from the
        last pick, which will be its neighbour."""
        tricks = set(insights.techniques)
        rarity = max((1 - self._tricks[name] / (1 + self._tricks.total()) for name in tricks), default=0)
        merits = len(insights.steps) > 1, insights.onset <= LATEST_ONSET, rarity, tricks != self._last_tricks
        return _INTEREST * sum(merits)

    def take(self, candidate: Candidate) -> Candidate:
        self._seen.add(candidate.shape, candidate.family)
        self._hold(candidate.puzzle, candidate.loop)
        self._last_tricks = set(candidate.insights.techniques)
        self._tricks.update(self._last_tricks)
        return candidate

    def _hold(self, puzzle: Puzzle, loop: int) -> None:
        self._gallery(puzzle.grid).add(loop)
        if self._sampler.densities:
            self._seen.layouts.add(layout_name(puzzle))
        if (flavour := self._sampler.flavour(puzzle)) is not None:
            self._flavours[flavour] += 1

    def _gallery(self, grid: Grid) -> Gallery:
        if grid not in self._galleries:
            self._galleries[grid] = Gallery(grid)
        return self._galleries[grid]


def _few_of_one_trick(ranked: list[Candidate], count: int) -> list[Candidate]:
    """Thin out those with insights of one technique, evenly, until at most half of the picks can be such."""
    plain = [index for index, each in enumerate(ranked) if each.variety < 0]
    varied = sum(each.variety > 0 for each in ranked)
    needed = count - (len(ranked) - len(plain))  # to make up the number
    room = min(len(plain), max(min(count // 2, varied), needed))
    dropped = set(plain) - {plain[n * len(plain) // room] for n in range(room)}
    return [each for index, each in enumerate(ranked) if index not in dropped]


def _by_turns(twins: list[Candidate]) -> list[Candidate]:
    """One of each family, then a second of each, and so on."""
    turns: defaultdict[str, Iterator[int]] = defaultdict(itertools.count)
    return sorted(twins, key=lambda twin: next(turns[twin.family]))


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
        first_game = {id(pick) for pick in gentlest[: len(games[0])]}
        ranks = dict(zip(map(id, picks), difficulties([c.entry("", n) for c, n in picks]), strict=True))
        rising.sort(key=lambda pick: (id(pick) not in first_game, ranks[id(pick)]))
    entries = {
        number: candidate.entry(puzzle_id(genre, number, len(picks)), shelf)
        for number, (candidate, shelf) in zip(numbers, rising, strict=True)
    }
    named_games = tuple(tuple(entries[number].id for number in game) for game in games)
    return tuple(entries[number] for number in sorted(entries)), named_games
