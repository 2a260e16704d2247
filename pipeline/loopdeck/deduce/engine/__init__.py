"""What the local rules force, and what follows from a supposition.

It knows tables and the loop rule, and no technique or word: sets of facts go in and come out, as ints.
The rest of the package imports only the names below.
"""

from loopdeck.deduce.engine.arguments import Argument, ArgumentSearch
from loopdeck.deduce.engine.corridors import corridor
from loopdeck.deduce.engine.counts import Corollaries, Corollary, Counted, CountTable, cell_tables, clue_table
from loopdeck.deduce.engine.facts import BROKEN, Deduction, Memo, layout_of, lowest
from loopdeck.deduce.engine.loops import closed_strand, near_misses, too_soon, two_away
from loopdeck.deduce.engine.propagation import UNLIMITED, Engine, Reach, State, Table, TurnsSeen
from loopdeck.deduce.engine.trial import Position, Trial, Use, through_turns
from loopdeck.deduce.engine.ways import Way, Ways, WayTable, ways_of
