"""The print kit. `players.pdf` is made from data that holds no hint or answer."""

import math
from collections.abc import Callable
from typing import Any

from loopdeck.deck import Deck, Entry
from loopdeck.deduce.explain import Explanation
from loopdeck.model import Grid, Puzzle, bits, mask_of
from loopdeck.model.loop import route
from loopdeck.publish import Worked
from loopdeck.publish.drawing import Frame, draw
from loopdeck.publish.print.layout import GUTTER, Paper, Spread
from loopdeck.publish.print.typeset import check_glyphs, typeset

_EXAMPLE_STEPS = 6
_HEADING_LINES = 3.4
_CHART_LAYOUTS = [(2, 3), (2, 2), (1, 2), (1, 1)]
_ANSWER_LAYOUTS = [(3, 4), (3, 3), (2, 3), (2, 2), (1, 2), (1, 1)]


def print_kit(
    deck: Deck, worked: Worked, explain: Callable[[Entry], Explanation], paper_name: str, large_print: bool
) -> dict[str, bytes]:
    check_glyphs(
        [deck.title, deck.imprint, *(text for e in deck.entries for text in (e.id, *(e.hints or ())))]
    )
    paper = Paper(paper_name, large_print)
    common = {
        "genre": deck.genre.name,
        "game": deck.genre.title,
        "title": deck.title,
        "imprint": deck.imprint,
        "games": deck.games,
        "count": len(deck.entries),
        "paper": paper.to_json(),
    }
    shelves = list(deck.shelves().values())
    players = {
        "example": _example(worked, paper),
        "seams": _seam_reference(deck, paper),
        "shelves": [_players_shelf(deck, entries, paper) for entries in shelves],
    }
    guide = {
        "hints": [{"id": entry.id, **entry.hints._asdict()} for entry in deck.entries if entry.hints],
        "shelves": [_guide_shelf(deck, entries, explain, paper) for entries in shelves],
    }
    return {
        "players.pdf": typeset("players.typ", common | players),
        "guide.pdf": typeset("guide.typ", common | guide),
    }


def _picture(puzzle: Puzzle, frame: Frame, on: int = 0, off: int = 0) -> dict[str, Any]:
    alt = " ".join(puzzle.spoken() + [f"Links drawn: {', '.join(puzzle.grid.names(on))}."] * bool(on))
    return draw(puzzle, on, off, frame)._asdict() | {"alt": alt}


def _shelf(entries: list[Entry], spread: Spread, boards: list[dict[str, Any]]) -> dict[str, Any]:
    size = entries[0].puzzle.grid.size.replace("x", " × ")
    return {
        "size": size,
        "columns": spread.columns,
        "rows": spread.rows,
        "sheet": spread.sheet,
        "boards": boards,
    }


def _spread(
    paper: Paper,
    entries: list[Entry],
    layouts: list[tuple[int, int]],
    cells: tuple[float, float],
    foot: float = 0,
    totals: bool = False,
) -> Spread:
    reserved, longest = _HEADING_LINES * paper.body_type + foot, max(len(entry.id) for entry in entries)
    return paper.spread(entries[0].puzzle.grid, layouts, cells, reserved, longest, totals)


def _card_foot(grid: Grid) -> float:
    """Room under a card's board for its words and link list. A large card puts the list on a second page."""
    cells = len(grid.cells)
    return 214 + 24 * math.ceil(cells / 8) + 0.5 * (cells - 16) if cells <= 49 else 214


def _players_shelf(deck: Deck, entries: list[Entry], paper: Paper) -> dict[str, Any]:
    grid = entries[0].puzzle.grid
    if deck.genre.presentation.played_aloud:
        most, foot = (96, 120) if paper.large else (76, _card_foot(grid))
        spread = _spread(paper, entries, [(1, 1)], (0, most), foot)
    else:
        spread = _spread(paper, entries, _CHART_LAYOUTS, (40, 62) if paper.large else (25, 38))
    boards = [
        {
            "id": entry.id,
            "grade": entry.grade.level if entry.grade and deck.show_grades else "",
            "picture": _picture(entry.puzzle, spread.frame),
            "facts": entry.puzzle.spoken(),
            "clues": entry.puzzle.fields(),
            "links": len(grid.cells) - len(entry.puzzle.of_kind("blocked")),
        }
        for entry in entries
    ]
    return _shelf(entries, spread, boards)


def _guide_shelf(
    deck: Deck, entries: list[Entry], explain: Callable[[Entry], Explanation], paper: Paper
) -> dict[str, Any]:
    grid = entries[0].puzzle.grid
    if deck.genre.presentation.played_aloud:
        most = 84 if paper.large else max(30, 190 / max(grid.width, grid.height))
        spread = _spread(paper, entries, [(1, 1)], (0, most), totals=True)
    else:
        spread = _spread(paper, entries, _ANSWER_LAYOUTS, (26, 36) if paper.large else (17, 24))
    boards = []
    for entry in entries:
        board = {
            "id": entry.id,
            "grade": entry.grade.level if entry.grade else "",
            "picture": _picture(entry.puzzle, spread.frame, entry.solution),
        }
        if deck.genre.presentation.played_aloud:
            board |= _answer_in_words(entry) | {"steps": _reasons(explain(entry))}
        boards.append(board)
    return _shelf(entries, spread, boards)


def _answer_in_words(entry: Entry) -> dict[str, Any]:
    grid, loop = entry.puzzle.grid, entry.solution
    return {
        "links": grid.labelled(loop),
        "route": [grid.cell_names[cell] for cell in route(grid, loop)],
        "h": [grid.wrap_label(link) for link in bits(loop & grid.row_wraps)],
        "v": [grid.wrap_label(link) for link in bits(loop & grid.column_wraps)],
    }


def _reasons(explanation: Explanation) -> list[str]:
    """From the first step that is not a given, to the one that draws the last link."""
    last = max(n for n, step in enumerate(explanation.steps) if step["on"])
    return [step["text"] for step in explanation.steps[: last + 1] if step["technique"] != "givens"]


def _example(worked: Worked, paper: Paper) -> dict[str, Any]:
    puzzle, grid = worked.entry.puzzle, worked.entry.puzzle.grid
    steps = worked.explanation.steps
    shown = sum(step["technique"] == "givens" for step in steps) + _EXAMPLE_STEPS
    on, off = (
        mask_of(grid.link(n) for step in steps[:shown] for n in (step["on"], step["off"])[side])
        for side in (0, 1)
    )
    columns = 2 if paper.large else 3
    width = (paper.text_area()[0] + GUTTER) / columns - GUTTER
    frame = Frame.fitting(grid, width, 1000, 40, paper.least_type, totals=True)
    stages = ((0, 0), (on, off), (worked.entry.solution, 0))
    return _answer_in_words(worked.entry) | {
        "columns": columns,
        "pictures": [_picture(puzzle, frame, *stage) for stage in stages],
        "steps": _reasons(worked.explanation)[:_EXAMPLE_STEPS],
        "crossings": [grid.cell_names[cell] for cell in grid.crossings(worked.entry.solution)],
    }


def _seam_reference(deck: Deck, paper: Paper) -> dict[str, Any] | None:
    """Every wrap pair of the deck's commonest size."""
    grid = max(deck.shelves().values(), key=len)[0].puzzle.grid
    if not grid.wrap:
        return None
    most = 44 if paper.large else max(24, 190 / max(grid.width, grid.height))
    spread = paper.spread(grid, [(1, 1)], (0, most), 200)
    bare = Puzzle.of(deck.genre.rules, grid, ())
    picture = draw(bare, grid.row_wraps & -grid.row_wraps, frame=spread.frame)._asdict()
    return {
        "size": grid.size.replace("x", " × "),
        "sheet": spread.sheet,
        "picture": picture | {"alt": "An empty board with every stub labelled, and the wrap link H1 drawn."},
        **{
            key: [(grid.wrap_label(link), grid.link_names[link]) for link in bits(links)]
            for key, links in (("h", grid.row_wraps), ("v", grid.column_wraps))
        },
        "corner": grid.cell_names[-1],
    }
