"""Putting a step into words, as fully as fits. Each line keeps what it speaks of."""

from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from itertools import count
from typing import NamedTuple

from loopdeck.deduce.engine import BROKEN, layout_of
from loopdeck.deduce.techniques.closure import FINISHED_LOOP
from loopdeck.deduce.techniques.patterns import Pattern, together, ways_left
from loopdeck.deduce.techniques.phrases import orders, stated, way_words
from loopdeck.deduce.techniques.technique import Case, Move, Placing, Search, Shading, is_cell_rule
from loopdeck.model import Clue, Puzzle
from loopdeck.words import capital, counted, listed

MOST_WORDS = 200
#: A step leaves room for the line with which the atlas leads into its cases.
STEP_WORDS = MOST_WORDS - 6
_NAMED_LINKS = 12
_NUMBERS = {2: "two", 3: "three"}


class Line(NamedTuple):
    """A line of an argument. A direct step is one line, however many moves it has."""

    text: str
    technique: str = ""
    clues: tuple[Clue, ...] = ()
    cells: int = 0
    #: The facts that it shows, or BROKEN if it is a contradiction.
    facts: int = 0
    #: The words in which it says to draw links, each time with those links.
    orders: tuple[tuple[str, int], ...] = ()
    #: Its innermost case, counted from 1 through the step, or 0. A case's first line is its supposition.
    case: int = 0
    depth: int = 0  # how far it is indented
    number: int = 0  # if it is a move of that case: which, from 1
    #: The facts that are supposed by then, and those that have followed from them.
    supposed: int = 0
    found: int = 0
    shading: Shading = ()


def text_of(lines: Sequence[Line]) -> str:
    return "\n".join("  " * line.depth + line.text for line in lines)


def word_count(lines: Sequence[Line]) -> int:
    return sum(len(line.text.split()) for line in lines)


class Detail(IntEnum):
    FULL = auto()
    PLAIN = auto()  # a move leaves it to the picture to show the links that it leans on
    BRIEF = auto()  # a move in one cell says only where it is made and what it gives
    BARE = auto()  # so does every move


class Teller:
    def __init__(self, puzzle: Puzzle, detail: Detail) -> None:
        self.puzzle, self.grid, self.view, self.detail = puzzle, puzzle.grid, puzzle.view, detail
        self.layout = layout_of(puzzle.grid)

    def step(self, moves: Sequence[Move]) -> list[Line]:
        numbers = count(1)
        lines = [line for move in moves for line in self.move(move, Line(""), numbers)]
        if moves[-1].cases:
            return lines
        after_ways = max((index + 1 for index, line in enumerate(lines) if line.case), default=0)
        return [*lines[:after_ways], _as_one(lines[after_ways:])]

    def move(self, move: Move, before: Line, case_numbers: Iterator[int]) -> list[Line]:
        """Its lines, in the same case as the line `before` it. The last one says what it gives."""
        facts, drawn = move.deduction.facts, max(move.deduction.facts, 0) & self.grid.all_links
        shade = move.technique.shading if isinstance(move.technique, Search) else None
        blank = before._replace(
            technique=move.technique.name,
            clues=move.deduction.clues,
            cells=cells_of(self.puzzle, move),
            facts=0,
            orders=(),
            number=0,
            shading=(),
        )
        last = blank._replace(
            text=self._conclusion(move) if move.cases else self._sentence(move),
            facts=facts,
            orders=((orders(self.grid, drawn, move.deduction.clues), drawn),) if drawn else (),
            number=before.number + 1 if before.case else 0,
            found=before.found | max(facts, 0) if before.case else 0,
            shading=shade(self.puzzle, move.deduction) if shade else (),
        )
        lines = [blank._replace(text=self._choices(move))] if len(move.cases) > 1 else []
        if _shows_ways(move):
            lines = self._ways(move, blank, case_numbers)
        for case in move.cases:
            if case.moves:
                supposed = before.supposed | case.supposed & self.layout.of_links
                text = self.supposition(move, case)
                lines.append(blank._replace(text=text, clues=(), case=next(case_numbers), supposed=supposed))
            for inner in case.moves:
                lines += self.move(inner, lines[-1]._replace(depth=before.depth + 1), case_numbers)
        return [*lines, last]

    def _sentence(self, move: Move) -> str:
        technique, deduction = move.technique, move.deduction
        is_brief = self.detail >= (Detail.BRIEF if is_cell_rule(technique) else Detail.BARE)
        is_corridor = is_cell_rule(technique) and len(deduction.cells) > 1
        if is_brief and deduction.facts != BROKEN and not is_corridor and not _shows_ways(move):
            place = technique.where(self.puzzle, deduction)
            name = place if isinstance(place, str) else self.view.cell_words(place)
            return f"{capital(name)}: {self._result(move)}."
        reason = self._agreed(move) if _shows_ways(move) else technique.say(self.puzzle, deduction)
        if isinstance(technique, Placing):
            reason = self._since(move) + reason
        return (
            f"But {reason}." if deduction.facts == BROKEN else f"{capital(reason)}, so {self._result(move)}."
        )

    def _ways(self, move: Move, blank: Line, case_numbers: Iterator[int]) -> list[Line]:
        """The ways that a pattern has left, each as a case if there are several."""
        facts, ways = move.deduction.facts, self._ways_left(move)
        if len(ways) < 2:
            return []
        opening = f"{self._since(move)}there are only {_NUMBERS[len(ways)]} ways {self._purpose(move)}."
        lines = [blank._replace(text=capital(opening))]
        for way, name in zip(ways, ("One", "Another", "The third"), strict=False):
            text = f"{name} takes {way_words(self.grid, way, move.deduction.clues)}."
            supposed = blank.supposed | way & ~facts
            case = blank._replace(text=text, case=next(case_numbers), supposed=supposed)
            lines.append(case._replace(found=blank.found | facts))
        return lines

    def _ways_left(self, move: Move) -> list[int]:
        """As their links. One that only carries another further is not worth showing apart."""
        ways = ways_left(self.puzzle, together(move.deduction), move.deduction.needs)
        drawn = [way & self.grid.all_links for way in ways]
        return [way for way in drawn if not any(other != way and other & way == other for other in drawn)]

    def _purpose(self, move: Move) -> str:
        faults = "a fork, a dead end or a small loop" if move.deduction.links else "a fork or a dead end"
        return f"{move.technique.say(self.puzzle, move.deduction)} without {faults}"

    def _agreed(self, move: Move) -> str:
        match self._ways_left(move):
            case []:
                return f"{self._since(move)}there is no way {self._purpose(move)}"
            case [way]:
                only = way_words(self.grid, way, move.deduction.clues)
                return f"{self._since(move)}the only way {self._purpose(move)} takes {only}"
            case ways:
                agree = "both agree" if len(ways) == 2 else "all three agree"
                is_plain = not any(move.deduction.facts & self.grid.all_links & ~way for way in ways)
                return agree if is_plain else f"with their loose ends carried on, {agree}"

    def _result(self, move: Move) -> str:
        facts = move.deduction.facts
        if move.technique.name == FINISHED_LOOP.name and facts.bit_count() > _NAMED_LINKS:
            return f"rule out the {counted(facts.bit_count(), self.view.link_noun)} that are left"
        return orders(self.grid, facts, move.deduction.clues)

    def _since(self, move: Move) -> str:
        needs = move.deduction.needs
        if self.detail is not Detail.FULL:
            needs &= self.layout.of_turns
        premises = [stated(self.grid, needs)] if needs and self.detail < Detail.BRIEF else []
        if failed := [way_words(self.grid, facts) for _, facts in move.deduction.recalled]:
            premises.append(f"{listed(failed)} failed in an earlier trial")
        return f"as {', and '.join(premises)}, " if premises else ""

    def supposition(self, move: Move, case: Case) -> str:
        if move.deduction.clues and (on := case.supposed & self.grid.all_links):
            way = way_words(self.grid, on, move.deduction.clues)
            return f"Suppose it {'runs from' if ' to ' in way else 'takes'} {way}."
        return f"Suppose {stated(self.grid, case.supposed & self.layout.of_links)}."

    def _choices(self, split: Move) -> str:
        subject, number = split.technique.say(self.puzzle, split.deduction), _NUMBERS[len(split.cases)]
        if not (clues := split.deduction.clues):
            return f"The line has {number} ways out of {subject}."
        room = f", to leave room for {self.puzzle.describe(clues[1])}" if len(clues) > 1 else ""
        return capital(f"{self._since(split)}{subject} has only {number} places{room}.")

    def _conclusion(self, move: Move) -> str:
        result = orders(self.grid, move.deduction.facts, move.deduction.clues)
        standing = [case for case in move.cases if not case.fails]
        at_once = [case.supposed for case in standing if not case.moves]
        others = listed((way_words(self.grid, way, move.deduction.clues) for way in at_once), "or")
        if not standing:
            return f"That cannot be, so {result}."
        if len(at_once) == len(standing) == 1 and result.startswith(f"draw {others}"):
            return f"Only one case is left, so {result}."
        if len(at_once) == len(standing):
            return f"That leaves {others}, so {result}."
        if at_once:
            return f"{capital(others)} would give the same at once, so {result}."
        return f"{'Only that case is left' if len(standing) == 1 else 'The cases agree'}, so {result}."


def _as_one(lines: list[Line]) -> Line:
    whole = Line(" ".join(line.text for line in lines), lines[-1].technique)
    for line in lines:
        whole = whole._replace(
            clues=tuple(dict.fromkeys(whole.clues + line.clues)),
            cells=whole.cells | line.cells,
            facts=whole.facts | line.facts,
            orders=whole.orders + line.orders,
            shading=whole.shading or line.shading,
        )
    return whole


def _shows_ways(move: Move) -> bool:
    return isinstance(move.technique, Pattern) and move.technique.shows_ways


def fullest(
    puzzle: Puzzle, steps: Sequence[Sequence[Move]], room: int = MOST_WORDS
) -> tuple[Teller, list[list[Line]]]:
    """The fullest telling of some steps that fits in so many words; if none does, a plain one."""
    for detail in (*Detail, Detail.PLAIN):
        teller = Teller(puzzle, detail)
        told = list(map(teller.step, steps))
        if sum(map(word_count, told)) <= room:
            break
    return teller, told


def cells_of(puzzle: Puzzle, move: Move) -> int:
    """Where a player should look."""
    layout, deduction = layout_of(puzzle.grid), move.deduction
    if deduction.cells:
        return deduction.cells[0]
    return layout.cells_of(deduction.links or layout.links_in(deduction.facts))


def where(puzzle: Puzzle, move: Move) -> str:
    """The same in words, which name no link."""
    place = move.technique.where(puzzle, move.deduction)
    return place if isinstance(place, str) else f"the area around {puzzle.view.cell_words(place)}"


def nudge(puzzle: Puzzle, move: Move, wording: int) -> str:
    nudges = move.technique.nudges
    return nudges[wording % len(nudges)].format(where=where(puzzle, move))
