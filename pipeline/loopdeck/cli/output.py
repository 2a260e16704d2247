"""What commands print."""

import json
import sys
from typing import Any

from loopdeck.deck import Entry
from loopdeck.formats.terminal import ASCII, draw, draw_rivals
from loopdeck.sat import Judgement
from loopdeck.sat.conflict import conflict_words
from loopdeck.words import counted


def say(text: str, *, err: bool = False) -> None:
    stream = sys.stderr if err else sys.stdout
    if not (stream.encoding or "utf").lower().startswith("utf"):
        text = text.translate(ASCII)
    print(text, file=stream)


def say_json(value: Any) -> None:
    sys.stdout.write(f"{json.dumps(value)}\n")


def exit_status(refused: bool, unfinished: bool) -> int:
    return 1 if refused else 3 if unfinished else 0


def show_verdict(
    entry: Entry, judgement: Judgement, as_json: bool, counting: bool = False, seconds: float = 1
) -> None:
    """`seconds` is the time left for naming the clues that conflict, which only the words give."""
    puzzle, (verdict, loops, count) = entry.puzzle, judgement
    if as_json:
        say_json({"id": entry.id, **judgement.to_json(puzzle.grid, counting)})
        return
    heading = f"{entry.id}: {verdict.value}"
    if counting:
        unfinished = "time ran out before the count was finished"
        heading += f"; {unfinished if count is None else counted(count, 'solution')}"
    if verdict == "none":
        heading += f" ({conflict_words(puzzle, seconds)})"
    say("\n".join([heading, *(draw_rivals(puzzle, *loops) if len(loops) == 2 else draw(puzzle, *loops)), ""]))
