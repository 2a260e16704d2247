"""Slitherlink's techniques, easiest first."""

from dataclasses import replace

from loopdeck.deduce.engine import BROKEN, Counted, Deduction
from loopdeck.deduce.techniques import cells, closure, glance, lookahead, regions
from loopdeck.deduce.techniques.ladder import Rung, ladder
from loopdeck.deduce.techniques.phrases import its_clue
from loopdeck.deduce.techniques.technique import EASY, Counting, Technique
from loopdeck.genres.slitherlink import patterns, shading
from loopdeck.model import Puzzle


def _say_number(puzzle: Puzzle, deduction: Deduction) -> str:
    number, all_links = its_clue(puzzle, deduction), puzzle.grid.all_links
    if deduction.facts == BROKEN:
        return f"{number} has too {'many edges' if deduction.needs & all_links else 'few edges left'}"
    if deduction.facts & all_links:
        return f"{number} needs every edge that it has left"
    return f"{number} {'has all its edges' if deduction.clues[0].value else 'takes no edge'}"


def _on_edges(technique: Technique) -> Technique:
    """A shared technique, with its stock sentences about edges and dots."""

    def reworded(text: str) -> str:
        for usual, own in (("A link", "An edge"), ("a link", "an edge"), ("link", "edge"), ("cell", "dot")):
            text = text.replace(usual, own)
        return text

    nudges = tuple(map(reworded, technique.nudges))
    return replace(
        technique, summary=reworded(technique.summary), idea=reworded(technique.idea), nudges=nudges
    )


COUNT_EDGES = Counting(
    "count-edges",
    EASY,
    "A number that has all its edges takes no more, and one with none to spare takes the rest.",
    "Count the edges round a number: those that are drawn, and those that are left.",
    ("Count the edges round {where}.", "How many edges does {where} still need, and how many are left?"),
    _say_number,
    its_clue,
    subject=Counted.TOTAL,
)

#: Fitted to setters' levels; `benchmarks/levels.py` says how well.
TECHNIQUES = ladder(
    easy=Rung(
        [
            COUNT_EDGES,
            _on_edges(replace(cells.NO_FORK, name="dot-rule")),
            patterns.CORNER_NUMBER,
            _on_edges(closure.FINISHED_LOOP),
            glance.FEW_LOOPS,
            patterns.ADJACENT_THREES,
            patterns.DIAGONAL_THREES,
            _on_edges(closure.NO_EARLY_CLOSURE),
        ]
    ),
    medium=Rung(
        [
            patterns.SHUT_CORNER,
            patterns.LINE_INTO_NUMBER,
            patterns.BORDER_PAIR,
            _on_edges(closure.FORCED_CORNER),
            shading.INSIDE_OUTSIDE,
            regions.STAY_CONNECTED,
            patterns.SIDE_BY_SIDE,
        ],
        steps=5,
        typical=1.2,
    ),
    hard=Rung(
        [
            patterns.CORNER_TO_CORNER,
            patterns.DIAGONAL_TWOS,
            shading.SHADED_NUMBER,
            _on_edges(lookahead.SHORT_WHAT_IF),
            _on_edges(lookahead.SHORT_SPLIT),
        ],
        steps=2,
        typical=0.4,
    ),
    expert=Rung([_on_edges(lookahead.LONG_WHAT_IF), _on_edges(lookahead.LONG_SPLIT)], steps=4, typical=0.85),
)
