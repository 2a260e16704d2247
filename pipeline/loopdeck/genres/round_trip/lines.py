"""Round Trip techniques that work along one row or column."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from loopdeck.deduce.technique import EASY, MEDIUM, Technique, Unit, state
from loopdeck.genres.round_trip.sections import SIDES, span
from loopdeck.model import Clue, Grid, Placements, Rules
from loopdeck.model.clue import constraint_of
from loopdeck.words import capital, listed

Pattern = tuple[int, int]


def placements(grid: Grid, clue: Clue) -> Placements:
    """Where a clue's section can lie, the nearest place first."""
    rule = constraint_of(SIDES[clue.kind], grid, clue)
    assert isinstance(rule, Placements)
    return rule


@lru_cache(maxsize=1 << 12)
def joint_placements(grid: Grid, clues: tuple[Clue, ...]) -> Placements:
    """The ways to meet all of a line's clues at once."""
    if len(clues) == 1:
        return placements(grid, clues[0])
    one, other = (placements(grid, clue) for clue in clues)
    pairs = ((a[0] | b[0], a[1] | b[1]) for a, b in product(one.patterns, other.patterns))
    return Placements(one.links, tuple((on, off) for on, off in pairs if not on & off))


def clue_words(clues: tuple[Clue, ...]) -> str:
    """ "row 2's left clue is 4", or "row 2's left clue is 4 and its right clue is 2"."""
    line = SIDES[clues[0].kind].line_name(clues[0].place)
    return f"{line}'s " + " and its ".join(f"{clue.kind} clue is {clue.value}" for clue in clues)


def places_words(grid: Grid, clues: tuple[Clue, ...], fitting: list[Pattern]) -> str:
    """Where each clue's section can lie, given the joint placements that still fit."""
    phrases = []
    for clue in clues:
        places = [
            span(grid, on)
            for on, off in placements(grid, clue).patterns
            if any(on & fit[0] == on and off & fit[1] == off for fit in fitting)
        ]
        whose = f"the {clue.kind} clue's section" if len(clues) > 1 else "its section"
        phrases.append(f"{whose} can {'only ' * (len(places) == 1)}be {listed(places, 'or')}")
    return ", and ".join(phrases)


def _since(grid: Grid, on: int, off: int) -> str:
    return f"As {state(grid, grid.facts(on, off))}, " if on | off else ""


class _Line(Unit):
    def __init__(self, grid: Grid, clues: tuple[Clue, ...]) -> None:
        self.side, self.rule = SIDES[clues[0].kind], joint_placements(grid, clues)
        super().__init__(grid, self.rule.links, clues, self.side.line_name(clues[0].place))

    def force(self, on: int, off: int) -> Pattern | None:
        return self.rule.narrow(on, off)

    def complain(self, on: int, off: int) -> str:
        fault = "no place is left for its section" if len(self.clues) == 1 else "they cannot both be met"
        fault = fault if self.clues[0].value else f"it has a {self.side.direction} link"
        return (
            f"{self.where} fails. {capital(clue_words(self.clues))}. "
            f"{capital(_since(self.grid, on, off) + fault)}"
        )

    def say(self, on: int, off: int, wanted: int) -> str:
        live = self.rule.live(on, off)
        places = _since(self.grid, on, off) + places_words(self.grid, self.clues, live)
        return f"{capital(clue_words(self.clues))}. {capital(places)}{self.moral(len(live), wanted)}"

    def moral(self, places: int, wanted: int) -> str:
        gaps = "A section has a gap at each end, and no link lies between it and its clue. "
        return f". {gaps if wanted >> self.grid.link_count else ''}Every way to fill the line agrees"


class _FullOrZero(_Line):
    def say(self, on: int, off: int, wanted: int) -> str:
        meaning = "the whole line" if self.clues[0].value else f"no {self.side.direction} link at all"
        return f"{capital(clue_words(self.clues))}, which means {meaning}"


class _Overlap(_Line):
    def force(self, on: int, off: int) -> Pattern | None:
        forced = self.rule.narrow(on, off)
        return forced and (forced[0], 0)

    def moral(self, places: int, wanted: int) -> str:
        return ". These overlap" if places > 1 else ""


class _SectionEnds(_Line):
    def force(self, on: int, off: int) -> Pattern | None:
        live = self.rule.live(on, off)
        if len(live) == 1 and not live[0][0] & ~on:
            return 0, live[0][1]
        return (0, 0) if live else None

    def say(self, on: int, off: int, wanted: int) -> str:
        section = span(self.grid, self.rule.live(on, off)[0][0])
        body = f"its section is {section}, with no link nearer the clue, and it is already long enough"
        return f"{capital(clue_words(self.clues))}. {capital(_since(self.grid, on, off) + body)}"


class _NoRoom(_Line):
    def force(self, on: int, off: int) -> Pattern | None:
        live = self.rule.live(on, off)
        return (0, _before(self.side.backwards, *live[0])) if live else None

    def moral(self, places: int, wanted: int) -> str:
        return f". No {self.side.direction} link may come between that and the clue"


def _before(backwards: bool, section: int, off: int) -> int:
    """The links between a clue and its section; links are numbered in reading order."""
    return off & -section if backwards else off & section - 1


class _Opposite(_Line):
    """Each clue's places, less those that leave the other none; then overlap and no-room again."""

    def force(self, on: int, off: int) -> Pattern | None:
        live = self.rule.live(on, off)
        if not live:
            return None
        forced_on = forced_off = 0
        for clue in self.clues:
            places = [
                (section, gap)
                for section, gap in placements(self.grid, clue).patterns
                if any(section & fit[0] == section and gap & fit[1] == gap for fit in live)
            ]
            shared = -1
            for section, _ in places:
                shared &= section
            forced_on |= shared
            forced_off |= (
                places[0][1] if len(places) == 1 else _before(SIDES[clue.kind].backwards, *places[0])
            )
        return forced_on, forced_off

    def say(self, on: int, off: int, wanted: int) -> str:
        live = self.rule.live(on, off)
        length = self.clues[0].value - 1
        start = f"{capital(clue_words(self.clues))}. "
        if all(fit[0].bit_count() == length for fit in live) and self.clues[0].value == self.clues[1].value:
            places = listed([span(self.grid, section) for section, _ in live], "or")
            body = f"there is no room for two such sections, and both clues count the same one: {places}"
        else:
            body = f"to leave room for each other, {places_words(self.grid, self.clues, live)}"
        return start + capital(_since(self.grid, on, off) + body)


def _is_extreme(grid: Grid, clue: Clue) -> bool:
    return len(placements(grid, clue).patterns) == 1


def _each(
    unit: type[_Line], extreme: bool, _rules: Rules, grid: Grid, clues: tuple[Clue, ...]
) -> Iterator[Unit]:
    return (unit(grid, (clue,)) for clue in clues if _is_extreme(grid, clue) == extreme)


FULL_OR_ZERO = Technique(
    "full-line-or-zero",
    EASY,
    "A clue as long as its line fills it, and a clue of 0 empties it.",
    (
        "Some clues leave no choice at all. Start with {where}.",
        "Compare the clue on {where} with the length of that line.",
    ),
    for_clues=lambda *line: _each(_FullOrZero, True, *line),
)
OVERLAP = Technique(
    "overlap",
    EASY,
    "Links that lie in every remaining place for a section are drawn.",
    (
        "Slide the section of {where} as far as it goes each way. What does it always cover?",
        "The clue on {where} has very little room to move. Where can its section still go?",
        "You need not know exactly where the section of {where} lies to draw part of it.",
    ),
    for_clues=lambda *line: _each(_Overlap, False, *line),
)
SECTION_ENDS = Technique(
    "section-ends",
    EASY,
    "A clue's section that has reached its length goes no further.",
    (
        "One section in {where} is as long as it may get. What must the line do next?",
        "Count what you have already drawn in {where} against its clue.",
    ),
    for_clues=lambda *line: _each(_SectionEnds, False, *line),
)
NO_ROOM = Technique(
    "no-room",
    EASY,
    "Where a clue's section cannot start, and nothing lies nearer the clue, there is no link.",
    (
        "Would the section of {where} fit right next to its clue? If not, nothing else may go there.",
        "Look for a gap in {where} that is too short for its clue.",
    ),
    for_clues=lambda *line: _each(_NoRoom, False, *line),
)
OPPOSITE_CLUES = Technique(
    "opposite-clues",
    MEDIUM,
    "Two clues on one line count the same section, or two sections that need room for each other.",
    (
        "Read both clues of {where} together. Is that one section or two?",
        "The two ends of {where} are competing for space. How little room does each leave the other?",
        "Neither clue of {where} is enough alone, but they share one line.",
    ),
    for_clues=lambda _, grid, clues: [_Opposite(grid, clues)] if len(clues) == 2 else [],
)
ALL_PLACEMENTS = Technique(
    "all-placements",
    MEDIUM,
    "List every way to meet a line's clues; whatever they all share is so.",
    (
        "List the few ways left to fill {where}, gaps included. They agree on something.",
        "Every section ends in a gap. Try each place in {where}, and watch where the gaps fall.",
    ),
    for_clues=lambda _, grid, clues: [_Line(grid, clues)] if clues else [],
    covers=True,
)
