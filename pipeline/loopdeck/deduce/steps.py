"""From a solve's rounds to the steps that are worth telling, each with all that it leans on."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from loopdeck.deduce.closure import FINISHED_LOOP
from loopdeck.deduce.rounds import Round
from loopdeck.deduce.technique import EASY, Counted, Counting, Move, Technique, needs_of
from loopdeck.deduce.units import Finding, Line, Tally
from loopdeck.deduce.wiring import Wiring
from loopdeck.model import Clue, bits

_LONGEST_RUN = 4  # moves in a step that follows the cell rule


class Deduction(NamedTuple):
    """A step, before it is put into words. Its facts and needs are about links alone."""

    technique: Technique
    moves: tuple[Move, ...]
    facts: int
    needs: int
    clues: tuple[Clue, ...]
    options: int

    @property
    def lookahead(self) -> int:
        return sum(1 for move in self.moves for _ in move.inner())

    def all_moves(self) -> Iterator[Move]:
        for move in self.moves:
            yield move
            yield from move.inner()


def is_cell_rule(technique: Technique) -> bool:
    return isinstance(technique, Counting) and technique.subject is Counted.CELL


def is_given(technique: Technique) -> bool:
    return isinstance(technique, Counting) and technique.subject is Counted.GIVEN


def deductions(wiring: Wiring, rounds: Sequence[Round], known: int) -> list[Deduction]:
    """A link that is ruled out, but that no later step leans on, waits for one last step."""
    steps = _with_runs(wiring, _with_recalls(_useful(wiring, rounds, known)))
    told = sum(step.facts for step in steps)
    if rest := known ^ told:
        move = Move(FINISHED_LOOP, Finding(rest, told, links=known & wiring.grid.all_links))
        steps.append(Deduction(FINISHED_LOOP, (move,), rest, told, tuple(sorted(wiring.constraints)), 1))
    return steps


def _useful(wiring: Wiring, rounds: Sequence[Round], known: int) -> list[Deduction]:
    """Working back from the loop, the steps that it needs."""
    drawn = required = known & wiring.grid.all_links
    level = max((round_.technique.level for round_ in rounds), default=EASY)
    # A harder step is also kept if the finished drawing would not make it plain.
    plain = wiring.settle(0, 0, drawn)[0] if level > EASY else known
    splits = _splits(rounds)
    steps: list[Deduction] = []
    for technique, seen, dead, found, options in reversed(rounds):
        fresh, earlier = [], 0
        for facts, source in found:
            fresh.append((facts & ~earlier, source))
            earlier |= facts
        for facts, source in reversed(fresh):
            vital = technique.level > EASY and facts & ~plain
            if not (facts & required or vital or (facts and is_given(technique))):
                continue
            if isinstance(source, Tally | Line):
                moves: tuple[Move, ...] = (Move(technique, _reason(source, seen, dead, facts, required)),)
            else:
                moves = source
            steps.append(step := _step(wiring, technique, moves, facts, seen, required, options))
            required |= step.needs
            for move in step.all_moves() if splits else ():
                for place in move.finding.recalled:
                    required |= splits[place]
    return steps[::-1]


def _splits(rounds: Sequence[Round]) -> dict[tuple[Clue, int], int]:
    """Each place that failed in a split, with the facts that the split gave."""
    return {
        place: facts
        for round_ in rounds
        if round_.technique.level > EASY
        for facts, moves in round_.found
        if not isinstance(moves, Tally | Line)
        for place in moves[-1].failed
    }


def _reason(unit: Tally | Line, known: int, dead: int, facts: int, required: int) -> Finding:
    wanted = facts
    if isinstance(unit, Line) and len(live := unit.ways.live(dead >> unit.shift)) == 1:
        wanted = unit.ways.grid.facts(live[0].on, live[0].off)  # one place is easier to tell than several
    return unit.reason(known, dead, wanted, (required,))._replace(facts=facts)


def _step(
    wiring: Wiring,
    technique: Technique,
    moves: tuple[Move, ...],
    facts: int,
    seen: int,
    cheap: int,
    options: int,
) -> Deduction:
    """Where the moves take a turn for granted, the step needs the links that show it."""
    layout, needs = wiring.facts, needs_of(moves)
    if needs > layout.of_links:
        links, sights = seen & layout.of_links, []
        for bit in bits(needs & layout.of_turns):
            cell = wiring.cells[sum(layout.split_turns(1 << bit)).bit_length() - 1]
            sights.append(wiring.move(cell, cell.reason(links, 0, 1 << bit, (cheap | needs,))))
        needs = needs & layout.of_links | needs_of(sights)
        moves = moves if moves[-1].cases else (*sights, *moves)
    clues = moves[0].finding.clues
    if len(moves) > 1 or moves[0].cases:
        clues = tuple(
            dict.fromkeys(c for move in moves for m in (move, *move.inner()) for c in m.finding.clues)
        )
    return Deduction(technique, moves, facts, needs, clues, options)


def _with_recalls(steps: list[Deduction]) -> list[Deduction]:
    """A step that recalls a failed place leans on all that the split did."""
    splits: dict[tuple[Clue, int], Deduction] = {}
    for index, step in enumerate(steps):
        for move in step.all_moves() if splits else ():
            for split in map(splits.__getitem__, move.finding.recalled):
                clues = tuple(dict.fromkeys(step.clues + split.clues))
                steps[index] = step = step._replace(needs=step.needs | split.needs | split.facts, clues=clues)
        if step.moves[-1].cases:
            splits |= dict.fromkeys(step.moves[-1].failed, step)
    return steps


def _with_runs(wiring: Wiring, steps: list[Deduction]) -> list[Deduction]:
    """A use of the cell rule joins the step that set it off, if that is the cell rule or draws nothing."""
    links, joined = wiring.grid.all_links, list[Deduction]()
    for step in steps:
        if is_cell_rule(step.technique):
            index = next((n for n in range(len(joined) - 1, -1, -1) if joined[n].facts & step.needs), None)
            if index is not None and _takes_more(cause := joined[index], links):
                by_cells = is_cell_rule(cause.technique) and step.facts & links
                joined[index] = cause._replace(
                    technique=step.technique if by_cells else cause.technique,
                    moves=cause.moves + step.moves,
                    facts=cause.facts | step.facts,
                    needs=cause.needs | step.needs & ~cause.facts,
                )
                continue
        joined.append(step)
    return joined


def _takes_more(step: Deduction, links: int) -> bool:
    if len(step.moves) >= _LONGEST_RUN or step.moves[-1].cases or is_given(step.technique):
        return False
    return is_cell_rule(step.technique) or is_cell_rule(step.moves[-1].technique) or not step.facts & links
