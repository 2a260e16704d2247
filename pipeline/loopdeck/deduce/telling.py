"""Putting a step into words, as fully as fits."""

from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from textwrap import indent

from loopdeck.deduce.closure import FINISHED_LOOP
from loopdeck.deduce.facts import BROKEN, facts_of
from loopdeck.deduce.phrases import is_straight, orders, span, state
from loopdeck.deduce.steps import is_cell_rule
from loopdeck.deduce.technique import Case, Move, Placing
from loopdeck.model import Puzzle
from loopdeck.words import capital, counted, listed

MOST_WORDS = 200
_NAMED_LINKS = 12
_NUMBERS = {2: "two", 3: "three"}


class Detail(IntEnum):
    FULL = auto()
    PLAIN = auto()  # a move leaves it to the picture to show the links that it leans on
    BRIEF = auto()  # a move in one cell says only where it is made and what it gives
    BARE = auto()  # so does every move


class Teller:
    def __init__(self, puzzle: Puzzle, detail: Detail) -> None:
        self.puzzle, self.grid, self.facts, self.detail = puzzle, puzzle.grid, facts_of(puzzle.grid), detail

    def moves(self, moves: Sequence[Move]) -> str:
        """A step's moves: a paragraph, or a line each if it has cases."""
        return ("\n" if moves[-1].cases else " ").join(map(self.move, moves))

    def move(self, move: Move) -> str:
        if move.cases:
            return "\n".join(self._argument(move))
        technique, finding = move.technique, move.finding
        if (
            self.detail >= (Detail.BRIEF if is_cell_rule(technique) else Detail.BARE)
            and finding.facts != BROKEN
        ):
            place = technique.where(self.puzzle, finding).removeprefix("the area around ")
            return f"{capital(place)}: {self._result(move)}."
        reason = technique.say(self.puzzle, finding)
        if isinstance(technique, Placing):
            reason = self._since(move) + reason
        return f"But {reason}." if finding.facts == BROKEN else f"{capital(reason)}, so {self._result(move)}."

    def _result(self, move: Move) -> str:
        facts = move.finding.facts
        if move.technique is FINISHED_LOOP and facts.bit_count() > _NAMED_LINKS:
            return f"rule out the {counted(facts.bit_count(), 'link')} that are left"
        return orders(self.grid, facts)

    def _since(self, move: Move) -> str:
        needs = move.finding.needs & (-1 if self.detail is Detail.FULL else self.facts.of_turns)
        premises = [state(self.grid, needs)] if needs and self.detail < Detail.BRIEF else []
        if failed := [self._place(place) for _, place in move.finding.recalled]:
            premises.append(f"{listed(failed)} failed in an earlier trial")
        return f"as {', and '.join(premises)}, " if premises else ""

    def _place(self, facts: int) -> str:
        on = facts & self.grid.all_links
        return (
            span(self.grid, on)
            if is_straight(self.grid, on)
            else state(self.grid, facts & self.facts.of_links)
        )

    def supposition(self, move: Move, case: Case) -> str:
        if move.finding.clues and is_straight(self.grid, case.supposed & self.grid.all_links):
            return f"Suppose it runs from {self._place(case.supposed)}."
        return f"Suppose {state(self.grid, case.supposed & self.facts.of_links)}."

    def _argument(self, move: Move) -> Iterator[str]:
        subject, count = move.technique.say(self.puzzle, move.finding), len(move.cases)
        if count > 1 and move.finding.clues:
            room = (
                f", to leave room for {self.puzzle.describe(move.finding.clues[1])}"
                if move.finding.clues[1:]
                else ""
            )
            yield capital(f"{self._since(move)}{subject} has only {_NUMBERS[count]} places{room}.")
        elif count > 1:
            yield f"The line has {_NUMBERS[count]} ways out of {subject}."
        standing = [case for case in move.cases if not case.fails]
        for case in move.cases:
            if case.moves:
                yield self.supposition(move, case)
                yield from (indent(self.move(inner), "  ") for inner in case.moves)
        result = orders(self.grid, move.finding.facts)
        at_once = [case.supposed for case in standing if not case.moves]
        others = listed((self._option(move, facts) for facts in at_once), "or")
        if not standing:
            yield f"That cannot be, so {result}."
        elif len(at_once) == len(standing):
            yield f"That leaves {others}, so {result}."
        elif at_once:
            yield f"{capital(others)} would give the same at once, so {result}."
        else:
            yield f"{'Only that case is left' if len(standing) == 1 else 'The cases agree'}, so {result}."

    def _option(self, move: Move, facts: int) -> str:
        return self._place(facts) if move.finding.clues else self.grid.names(facts)[0]


def fitting_detail(
    puzzle: Puzzle, steps: Sequence[Sequence[Move]], room: int = MOST_WORDS
) -> tuple[Teller, list[str]]:
    """The fullest telling of some steps that fits in so many words; if none does, a plain one."""
    for detail in (*Detail, Detail.PLAIN):
        teller = Teller(puzzle, detail)
        texts = list(map(teller.moves, steps))
        if sum(len(text.split()) for text in texts) <= room:
            break
    return teller, texts


def nudge(puzzle: Puzzle, move: Move, pick: int) -> str:
    nudges = move.technique.nudges
    return nudges[pick % len(nudges)].format(where=move.technique.where(puzzle, move.finding))
