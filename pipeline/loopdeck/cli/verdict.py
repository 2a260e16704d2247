"""A board's verdict, as `solve` and `explain` print it."""

from loopdeck.cli.output import say
from loopdeck.deck import Entry
from loopdeck.formats.terminal import draw, draw_rivals
from loopdeck.sat import Judgement
from loopdeck.sat.conflict import conflict_words
from loopdeck.sat.forced import Forced
from loopdeck.sat.remedy import remedy, remedy_words
from loopdeck.words import counted

# A conflict or a remedy comes at once; proving that none is smaller may not.
_CONFLICT_SECONDS, _REMEDY_SECONDS = 5, 4


def show_verdict(
    entry: Entry, judgement: Judgement, counting: bool = False, shared: Forced | None = None, left: float = 1
) -> None:
    """With the clues that conflict, or those that would settle it, as far as the seconds `left` allow."""
    puzzle, (verdict, loops, count) = entry.puzzle, judgement
    heading = f"{entry.id}: {verdict.value}"
    if counting:
        unfinished = "time ran out before the count was finished"
        heading += f"; {unfinished if count is None else counted(count, 'solution')}"
    if verdict == "none":
        heading += f" ({conflict_words(puzzle, min(left, _CONFLICT_SECONDS))})"
    if verdict != "multiple":
        say("\n".join([heading, *draw(puzzle, *loops), ""]))
        return
    if shared:
        loose = puzzle.grid.undecided(puzzle.grid.facts(*shared)).bit_count()
        on, off = counted(shared.on.bit_count(), puzzle.view.link_noun), shared.off.bit_count()
        lines = draw(puzzle, shared.on, off=shared.off)
        lines.append(f"  All solutions share {on} drawn and {off:,} crossed out; {loose:,} are loose.")
    else:
        lines = draw_rivals(puzzle, *loops)
    found = remedy(puzzle, min(left, _REMEDY_SECONDS), entry.solution)
    say("\n".join([heading, *lines, f"  {remedy_words(puzzle, found)}", ""]))
