"""From a solve's rounds to the steps that are worth telling, each with all that it leans on."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from loopdeck.deduce.engine import Deduction, Engine, Table, WayTable, corridor
from loopdeck.deduce.solve.careful import Round
from loopdeck.deduce.solve.naming import Namer
from loopdeck.deduce.techniques.closure import FINISHED_LOOP
from loopdeck.deduce.techniques.technique import EASY, Move, Technique, is_cell_rule, is_given, needs_of
from loopdeck.model import Clue, bits

_LONGEST_RUN = 4  # moves in a step that follows the cell rule


class Step(NamedTuple):
    """What a player does at one go. Its facts and needs are about links alone."""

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

    @property
    def main_move(self) -> Move:
        """The one that gives the step its name."""
        return next(
            (move for move in reversed(self.moves) if move.technique is self.technique), self.moves[-1]
        )


def steps_of(namer: Namer, rounds: Sequence[Round], known: int, at_start: int = 0) -> list[Step]:
    """A link that is ruled out, but that no later step leans on, waits for one last step."""
    engine = namer.engine
    steps = _with_runs(engine, _with_recalls(_useful(namer, rounds, known)))
    told = at_start + sum(step.facts for step in steps)
    if rest := known ^ told:
        move = Move(FINISHED_LOOP, Deduction(rest, told, links=known & engine.grid.all_links))
        steps.append(Step(FINISHED_LOOP, (move,), rest, told, tuple(sorted(engine.constraints)), 1))
    return steps


def every_step(namer: Namer, rounds: Sequence[Round], known: int) -> list[Step]:
    """For a solve that stalls. No loop is finished, so each link that is ruled out needs its own reason."""
    return _with_runs(namer.engine, _with_recalls(_useful(namer, rounds, known, known)))


def _useful(namer: Namer, rounds: Sequence[Round], known: int, wanted: int = 0) -> list[Step]:
    """Working back from the loop and any other `wanted` facts, the steps that they need."""
    drawn = known & namer.engine.grid.all_links
    required = drawn | wanted
    level = max((round_.technique.level for round_ in rounds), default=EASY)
    # A harder step is also kept if the finished drawing would not make it plain.
    plain = namer.engine.settle(0, 0, drawn)[0] if level > EASY else known
    splits = _splits(rounds)
    steps: list[Step] = []
    for technique, seen, dead, found, options in reversed(rounds):
        fresh, earlier = [], 0
        for facts, source in found:
            fresh.append((facts & ~earlier, source))
            earlier |= facts
        for facts, source in reversed(fresh):
            vital = technique.level > EASY and facts & ~plain
            if not (facts & required or vital or (facts and is_given(technique))):
                continue
            if isinstance(source, Table):
                moves: tuple[Move, ...] = (Move(technique, _reason(source, seen, dead, facts, required)),)
            elif len(found) > 1:  # an overlapping move of the same round may have told some of its facts
                moves = tuple(
                    move._replace(deduction=move.deduction._replace(facts=facts)) for move in source
                )
            else:
                moves = source
            step = _grounded(
                namer, Step(technique, moves, facts, needs_of(moves), (), options), seen, required
            )
            steps.append(step)
            required |= step.needs
            for move in step.all_moves() if splits else ():
                for placement in move.deduction.recalled:
                    required |= splits[placement]
    return steps[::-1]


def _splits(rounds: Sequence[Round]) -> dict[tuple[Clue, int], int]:
    """Each placement that failed in a split, with the facts that the split gave."""
    return {
        placement: facts
        for round_ in rounds
        if round_.technique.level > EASY
        for facts, moves in round_.found
        if not isinstance(moves, Table)
        for placement in moves[-1].failed
    }


def _reason(table: Table, known: int, dead: int, facts: int, required: int) -> Deduction:
    wanted = facts
    if isinstance(table, WayTable) and len(live := table.ways.live(table.own(dead))) == 1:
        # One placement is easier to tell than several.
        wanted = table.ways.grid.facts(live[0].on, live[0].off)
    return table.reason(known, dead, wanted, (required,))._replace(facts=facts)


def _grounded(namer: Namer, step: Step, seen: int, preferred: int) -> Step:
    """With its clues. Where its moves take a turn for granted, it needs the links that show the turn."""
    layout, moves, needs = namer.engine.layout, step.moves, step.needs
    if needs & layout.of_turns:
        links, showing = seen & layout.of_links, []
        for bit in bits(needs & layout.of_turns):
            cell = namer.engine.cells[sum(layout.split_turns(1 << bit)).bit_length() - 1]
            showing.append(namer.move(cell, cell.reason(links, 0, 1 << bit, (preferred | needs,))))
        needs = needs & layout.of_links | needs_of(showing)
        moves = moves if moves[-1].cases else (*showing, *moves)
    clues = dict.fromkeys(c for move in moves for each in (move, *move.inner()) for c in each.deduction.clues)
    return Step(step.technique, moves, step.facts, needs, tuple(clues), step.options)


def _with_recalls(steps: list[Step]) -> list[Step]:
    """A step that recalls a failed placement leans on all that the split did."""
    splits: dict[tuple[Clue, int], Step] = {}
    for index, step in enumerate(steps):
        for move in step.all_moves() if splits else ():
            for split in map(splits.__getitem__, move.deduction.recalled):
                clues = tuple(dict.fromkeys(step.clues + split.clues))
                steps[index] = step = step._replace(needs=step.needs | split.needs | split.facts, clues=clues)
        if step.moves[-1].cases:
            splits |= dict.fromkeys(step.moves[-1].failed, step)
    return steps


def _with_runs(engine: Engine, steps: list[Step]) -> list[Step]:
    """A use of the cell rule joins the step that set it off, if that is the cell rule or draws nothing."""
    joined: list[Step] = []
    for step in steps:
        causes = (n for n in reversed(range(len(joined))) if joined[n].facts & step.needs)
        index = next(causes, None) if is_cell_rule(step.technique) else None
        if index is not None and (both := _joined(engine, joined[index], step)):
            joined[index] = both
        else:
            joined.append(step)
    return joined


def _joined(engine: Engine, cause: Step, step: Step) -> Step | None:
    (move,), last = step.moves, cause.moves[-1]
    draws = step.facts & engine.grid.all_links
    if is_cell_rule(last.technique) and (whole := corridor(engine, last.deduction, move.deduction)):
        moves = (*cause.moves[:-1], Move(move.technique if draws else last.technique, whole))
    elif _takes_more(cause, engine.grid.all_links):
        moves = (*cause.moves, move)
    else:
        return None
    # A run of the cell rule is named for the first cell that it shades, or else for what it draws.
    is_renamed = draws and is_cell_rule(cause.technique) and not engine.grid.split_shading(cause.facts)[0]
    return cause._replace(
        technique=step.technique if is_renamed else cause.technique,
        moves=moves,
        facts=cause.facts | step.facts,
        needs=cause.needs | step.needs & ~cause.facts,
    )


def _takes_more(step: Step, links: int) -> bool:
    if len(step.moves) >= _LONGEST_RUN or step.moves[-1].cases or is_given(step.technique):
        return False
    return is_cell_rule(step.technique) or is_cell_rule(step.moves[-1].technique) or not step.facts & links
