"""Simple Loop's techniques, easiest first: Borderless Walk's, without the seams."""

from dataclasses import replace

from loopdeck.deduce.techniques import balance, cells, closure, exits, lookahead, regions, starve
from loopdeck.deduce.techniques.ladder import Rung, ladder

_REGIONS = regions.BOTTLENECK, regions.EVEN_CUT, balance.BALANCE
TECHNIQUES = ladder(
    easy=Rung([cells.GIVENS, cells.FULL_CELL, cells.TWO_EXITS, closure.NO_EARLY_CLOSURE], typical=0.8),
    medium=Rung([replace(exits.THIRD_EXIT, singly=True)], steps=2, typical=0.4),
    hard=Rung([starve.STARVED_NEIGHBOUR, *_REGIONS, lookahead.SHORT_WHAT_IF], steps=3, typical=0.45),
    expert=Rung([lookahead.LONG_WHAT_IF], typical=0.5),
)
