"""A corridor is a run of cell-rule moves, each set off by the one before. A person follows it as one move."""

from loopdeck.deduce.engine.facts import Deduction
from loopdeck.deduce.engine.propagation import Engine, State
from loopdeck.model import bits

#: Where every cell must be visited, filling one cell can leave its neighbour only two exits. Such a run
#: jumps from strand to strand, so a player follows it at a glance for only this many cells.
_MOST_MIXED = 2


def corridor(engine: Engine, first: Deduction, then: Deduction) -> Deduction | None:
    """Two deductions by the cell rule as one, if `then` goes on from where `first` ends. A corridor's
    `cells` are all of its cells, and then each in turn."""
    layout = engine.layout
    facts, needs = first.facts | then.facts, first.needs | then.needs & ~first.facts
    if facts < 0 or (facts | needs) & layout.of_cells or not first.facts & then.needs:
        return None
    before, after = first.cells[1:] or first.cells, then.cells[1:] or then.cells
    end, start = (engine.cell_rules[cells.bit_length() - 1] for cells in (before[-1], after[0]))
    if not layout.about(end.links & start.links) & first.facts & then.needs:
        return None
    if all(layout.split_links(facts)) and (0 in start.allowed or len(before + after) > _MOST_MIXED):
        return None
    return Deduction(facts, needs, (), (first.cells[0] | then.cells[0], *before, *after))


def horizon(engine: Engine, before: int, history: list[State], most: int) -> int:
    """The last state of a trial that so many moves could reach. Each wave costs a move at least, unless it
    could carry on a corridor from the wave before."""
    on, of_links, by_cells = engine.grid.all_links, engine.layout.of_links, 0
    for wave, (known, _) in enumerate(history[:-1]):
        links, carries_on, given = known & of_links, False, 0
        for bit in bits(links & ~before):
            for scope, forced, table in engine.watch[bit + 1]:
                if not table.clues and (facts := forced[links & scope] & of_links):
                    given |= facts
                    if by_cells >> bit & 1:
                        alike = facts & on if on >> bit & 1 else facts > on
                        carries_on |= bool(alike) or 0 not in table.rule.allowed
        before, by_cells, most = known, given, most - (not carries_on)
        if most < 0:
            return wave
    return len(history) - 1
