"""Round Trip techniques that work along one row or column.

A section of a row ends in a cell just where a section of the column does: where the loop turns. So one line
may know that the loop turns in a cell, or that it does not, without knowing any link, and tell the other.
"""

from functools import partial

from loopdeck.deduce.engine import BROKEN, Deduction, TurnsSeen, Way, Ways, ways_of
from loopdeck.deduce.techniques.technique import EASY, HARD, MEDIUM, Placing
from loopdeck.genres.round_trip.sections import SIDES
from loopdeck.model import Clue, Grid, Puzzle, view_of
from loopdeck.words import listed

_NAMED_PLACES = 3


def _extreme(ways: Ways, dead: int) -> int:
    return ways.shared_links(dead) if ways.width == 1 else 0


def _overlap(ways: Ways, dead: int) -> int:
    shared = ways.shared_links(dead)
    return shared if len(ways.live(dead)) < 2 else shared & ways.grid.all_links


def _section_ends(ways: Ways, dead: int) -> int:
    live = ways.live(dead)
    return ways.grid.facts(0, live[0].off) if len(live) == 1 else 0


def _no_room(ways: Ways, dead: int) -> int:
    """The links between a clue and its nearest place; links are numbered in reading order."""
    for _, on, off, _, _ in ways.live(dead)[:1]:
        return ways.grid.facts(0, off & -on if SIDES[ways.clues[0].kind].backwards else off & on - 1)
    return BROKEN


def _each_clue(ways: Ways, dead: int) -> int:
    """All that the easy techniques see."""
    facts = 0
    for shift, part in ways.parts:
        facts |= _overlap(part, dead >> shift) | _no_room(part, dead >> shift)
    return facts


def _opposite(ways: Ways, dead: int) -> int:
    return _each_clue(ways, ways.crowded_out(dead))


def short_name(clue: Clue) -> str:
    """ "row 2's left 4"."""
    return f"{SIDES[clue.kind].line_name(clue.place)}'s {clue.kind} {clue.value}"


def _places_words(grid: Grid, clue: Clue, ways: list[Way], verb: str = "be ") -> str:
    if len(ways) <= _NAMED_PLACES:
        return verb + listed((view_of(grid).run_words(way.on) for way in ways), "or")
    end = -1 if SIDES[clue.kind].backwards else 0
    starts = (grid.cell_names[grid.used_cells(way.on)[end]] for way in ways)
    return f"start at {listed(starts, 'or')}"


def _say(puzzle: Puzzle, deduction: Deduction) -> str:
    grid, ways = puzzle.grid, ways_of(puzzle.rules, puzzle.grid, deduction.clues)
    first, name, dead = deduction.clues[0], short_name(deduction.clues[0]), ways.dead_in(deduction)
    if len(deduction.clues) == 1:
        if not first.value:
            return f"{name} allows no {SIDES[first.kind].direction} link"
        if deduction.facts == BROKEN:
            return f"{name} has no place left"
        live = ways.live(dead)
        if ways.width == 1:
            return f"{name} fills its line"
        if len(live) == 1 and not live[0].on & ~deduction.needs:
            return f"{name} is complete"
        return f"{name} can only {_places_words(grid, first, live)}"
    second = deduction.clues[1]
    both = f"{name} and {second.kind} {second.value}"
    if deduction.facts == BROKEN:
        return f"{both} cannot both fit"
    dead = ways.crowded_out(dead)
    firsts, seconds = (part.live(dead >> shift) for shift, part in ways.parts)
    near, far = _places_words(grid, first, firsts), _places_words(grid, second, seconds, verb="")
    if all(way.on.bit_count() < first.value for way in ways.live(dead)):
        return f"{both} must be one section, which can only {near}"
    return f"{both} must both fit: the first can only {near}, and the second {far}"


def _line(puzzle: Puzzle, deduction: Deduction) -> str:
    if not deduction.clues:
        return f"the lines through {puzzle.view.cells_words(deduction.cells[0])}"
    return SIDES[deduction.clues[0].kind].line_name(deduction.clues[0].place)


_technique = partial(Placing, say=_say, where=_line)

FULL_OR_ZERO = _technique(
    "full-line-or-zero",
    EASY,
    "A clue as long as its line fills it, and a clue of 0 empties it.",
    "Some clues leave no choice at all. Compare each with the length of its line.",
    (
        "Some clues leave no choice at all. Start with {where}.",
        "Compare the clue on {where} with the length of that line.",
    ),
    conclude=_extreme,
)
OVERLAP = _technique(
    "overlap",
    EASY,
    "Links that lie in every remaining place for a section are drawn.",
    "One clue has little room to move. Slide its section each way, and see what it always covers.",
    (
        "Slide the section of {where} as far as it goes each way. What does it always cover?",
        "A clue on {where} has very little room to move. Where can its section still go?",
        "You need not know exactly where the section of {where} lies to draw part of it.",
    ),
    conclude=_overlap,
    must_draw=True,
)
SECTION_ENDS = _technique(
    "section-ends",
    EASY,
    "A clue's section that has reached its length goes no further.",
    "One section is as long as its clue allows. What must the line do next?",
    (
        "One section in {where} is as long as it may get. What must the line do next?",
        "Count what you have already drawn in {where} against its clue.",
    ),
    conclude=_section_ends,
)
NO_ROOM = _technique(
    "no-room",
    EASY,
    "Where a clue's section cannot start, and nothing lies nearer the clue, there is no link.",
    "Look for a section that cannot start right next to its clue. Nothing else may go there.",
    (
        "Would the section of {where} fit right next to its clue? If not, nothing else may go there.",
        "Look for a gap in {where} that is too short for its clue.",
    ),
    conclude=_no_room,
)
EDGE_TURNS = _technique(
    "edge-turns",
    EASY,
    "A line that meets the edge turns there. A section along the edge ends at such turns, and nowhere else.",
    "A line that meets the edge must turn. Where does that let a section along the edge start and end?",
    (
        "A line that meets the edge must turn. Where can a section of {where} start and end?",
        "Look along the edge, in {where}. A section there ends only where the loop turns inwards.",
    ),
    conclude=_each_clue,
    turns_seen=TurnsSeen.AT_EDGE,
    covers=True,
)
OPPOSITE_CLUES = _technique(
    "opposite-clues",
    MEDIUM,
    "Two clues on one line count the same section, or two sections that need room for each other.",
    "Read the two clues of one line together. Is that one section or two?",
    (
        "Read both clues of {where} together. Is that one section or two?",
        "The two ends of {where} are competing for space. How little room does each leave the other?",
        "Neither clue of {where} is enough alone, but they share one line.",
    ),
    conclude=_opposite,
    together=True,
)
ALL_PLACEMENTS = _technique(
    "all-placements",
    MEDIUM,
    "List every way to meet a line's clues; whatever they all share is so.",
    "One line has few ways left to be filled. List them, gaps included: they agree on something.",
    (
        "List the few ways left to fill {where}, gaps included. They agree on something.",
        "Every section ends in a gap. Try each place in {where}, and watch where the gaps fall.",
    ),
    conclude=Ways.shared_links,
    together=True,
)
INNER_TURNS = _technique(
    "inner-turns",
    MEDIUM,
    "Where the links across a line show that the loop turns, a section ends; where they show that it does "
    "not, none can.",
    "A section ends exactly where the loop turns. See what the links across one line say of its turns.",
    (
        "A section ends exactly where the loop turns. What do the links across {where} tell you?",
        "Look at what crosses {where}. Where must the loop turn, and where can it not?",
    ),
    conclude=Ways.shared_links,
    together=True,
    turns_seen=TurnsSeen.SHOWN,
    covers=True,
)
ROW_AND_COLUMN = _technique(
    "row-and-column",
    HARD,
    "A section ends exactly where the loop turns, "
    "so what a column's clues imply about its turns narrows a row, and back.",
    "Think about corners rather than links. A clue can show where the loop turns, and so help a "
    "line across it.",
    (
        "Look at {where} together with the clues that cross it. A section can end only where the "
        "loop can turn.",
        "Think about corners rather than links: where in {where} do the crossing clues let the loop turn?",
        "One line cannot settle this alone. Ask the clues across {where} where its sections may end.",
    ),
    conclude=Ways.shared,
    together=True,
    turns_seen=TurnsSeen.IMPLIED,
    covers=True,
)
