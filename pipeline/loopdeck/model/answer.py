"""Judging a player's drawing, rule by rule."""

from loopdeck.model.grid import mask_of
from loopdeck.model.loop import route, strands
from loopdeck.model.puzzle import Puzzle
from loopdeck.words import capital, counted


def faults(puzzle: Puzzle, links: int) -> list[str]:
    """Every rule that a drawing breaks, each as a sentence; empty if the drawing is right."""
    if not links:
        return ["There is no loop: the answer has no links."]
    grid, marks = puzzle.grid, puzzle.marked(links)
    found = _cell_faults(puzzle, links)
    even = all((links & around).bit_count() in (0, 2, 4) for around in grid.around)
    if even and (puzzle.rules.may_cross or not grid.crossings(links)):
        loops = strands(grid, links)
        if len(loops) > 1:
            routes = sorted(_route_words(puzzle, loop) for loop in loops)
            number = "two" if len(loops) == 2 else len(loops)
            found.append(f"There are {number} loops, not one: {'; '.join(routes)}.")
    if crowded := mask_of(
        c for c in puzzle.faulty_cells(links) if grid.shades and not links & grid.around[c]
    ):
        found.append(
            f"The loop misses {puzzle.view.cells_words(crowded)}, but shaded cells must not share a side."
        )
    entered = [clue for cell, clue in puzzle.walls.items() if links & grid.around[cell]]
    found += [f"The loop enters {puzzle.describe(clue)}." for clue in entered]
    for clue in puzzle.unmet(links):
        if clue not in entered:
            found.append(capital(puzzle.rules.kinds[clue.kind].complaint(grid, clue, marks)) + ".")
    return found


def _route_words(puzzle: Puzzle, loop: int) -> str:
    """Its cells in order. Dots have no short names, so a loop on them is known by its first edge."""
    grid = puzzle.grid
    if grid.on_dots:
        return f"one along {puzzle.view.links_words(loop & -loop)}"
    return " ".join(grid.cell_names[cell] for cell in route(grid, loop))


def _cell_faults(puzzle: Puzzle, links: int) -> list[str]:
    view, cells = puzzle.view, dict[int, list[int]]()
    for cell, rule in enumerate(puzzle.cell_rules):
        if cell not in puzzle.walls and not rule.holds(links):
            cells.setdefault((links & rule.links).bit_count(), []).append(cell)
    rule_text = "0, 2 or 4" if puzzle.rules.may_cross else "2"
    found = []
    for degree, faulty in sorted(cells.items()):
        names = view.cells_words(mask_of(faulty))
        if degree == 0:
            found.append(f"The loop misses {names}; it must visit every open cell.")
        elif degree == 1:
            found.append(f"There {'is a loose end' if len(faulty) == 1 else 'are loose ends'} at {names}.")
        else:
            meeting = counted(degree, view.link_noun)
            found.append(f"{meeting} meet at {names}; a {view.cell_noun} has {rule_text}.")
    return found
