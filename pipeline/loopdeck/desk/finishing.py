"""From a sheet to something to keep: three finishes, a replay, a game, a link or a picture."""

import re
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from msgspec import Struct

from loopdeck.deck import Deck, Entry
from loopdeck.deduce.words.explanation import told_steps
from loopdeck.desk.analysis import as_printed
from loopdeck.desk.compiling import until_compiled
from loopdeck.desk.wording import Notes, page_words
from loopdeck.edition.render import ExportOptions, render
from loopdeck.edition.study import full_trace
from loopdeck.errors import LoopdeckError, Refused, Undecided
from loopdeck.formats import puzzlink
from loopdeck.formats.sheet import write_sheet
from loopdeck.formats.sketch import complete, ideas_in
from loopdeck.generator.rivalled import Rivalled
from loopdeck.genres import genre_of
from loopdeck.jobs.design import design, given
from loopdeck.jobs.explain import furthest
from loopdeck.jobs.verify import verified_bytes
from loopdeck.model import Puzzle
from loopdeck.model.canon import shape
from loopdeck.model.sketch import Sheet, Sketch
from loopdeck.publish.drawing import draw
from loopdeck.publish.frame import Frame
from loopdeck.publish.print.pictures import pictures
from loopdeck.publish.report.replay import replay_of
from loopdeck.recipe.shelf import SHELF_KEYS
from loopdeck.recipe.values import with_settings
from loopdeck.sat import Verdict, judge, solutions
from loopdeck.schema import known_keys
from loopdeck.words import counted
from loopdeck.workers.context import Context
from loopdeck.workers.latest import Part

_FINISHES = 3
_SAMPLE = 30  # solutions, to tell whether a sketch has three shapes of loop in it
#: The command would advise another count or size, and the page has neither to choose.
_TOO_FEW = "too few finishes were found. Leave more of the sketch open, or try another level or theme."


class Asked(Struct, frozen=True):
    """What the rest of a sketch is to be like."""

    seed: int = 0
    grade: str | None = None
    allow_links: bool = False
    #: Other shelf keys, as for `--set`.
    settings: tuple[str, ...] = ()


def finishes(sheet: Sheet, symmetry: str, asked: Asked, seconds: float) -> Iterator[Part]:
    """Ends with what is offered, or with why nothing is."""
    try:
        yield from _finishes(sheet, symmetry, asked, seconds)
    except Rivalled as error:
        pairs = (error.loop, error.rival), (error.rival, error.loop)
        both = [draw(error.puzzle, loop, new=loop & ~other).svg for loop, other in pairs]
        yield {"refusal": page_words(f"{error.CAUSE}. {error.advice}"), "rivals": both}
    except LoopdeckError as error:
        # The page shows one sketch, and none of its lines.
        place = rf"^(?:(?:sketch 1|{re.escape(sheet.id)}|line \d+(?:: (?:loop|path|picture))?): )+"
        words = re.sub(place, "", str(error)).partition(" What rejected")[0]  # a table of the search's stages
        yield {"refusal": _TOO_FEW if words.startswith("found only") else page_words(words), "rivals": []}


def _finishes(sheet: Sheet, symmetry: str, asked: Asked, seconds: float) -> Iterator[Part]:
    options = {"symmetry": symmetry} | with_settings({"grade": asked.grade}, asked.settings)
    # Other keys would have the desk read other files, or make more than it shows.
    keys = {*SHELF_KEYS, *genre_of(sheet.puzzle).sampler.wishes} - {"count", "grades", "size"}
    known_keys(options, sorted(keys))
    if asked.allow_links and sheet.puzzle.rules.link_kind:
        options.setdefault("fixed", {"max": sheet.puzzle.grid.link_count})
    (idea,) = complete(ideas_in(write_sheet(sheet), chosen_by_tool=given(options)))
    options = {"seed": asked.seed, "count": _how_many(idea.sketch, seconds)} | options
    yield from until_compiled()
    notes = Notes()
    (found,) = design([idea], options, Context(progress=notes), seconds=seconds).finishes
    yield {"finishes": [_offer(sheet, entry) for entry in found], "notes": notes.lines}


def _how_many(sketch: Sketch, seconds: float) -> int:
    """A given loop can be clued in many ways, but a nearly settled board has few loops left."""
    if sketch.loop or not (sketch.puzzle.clues or sketch.path):
        return _FINISHES
    loops = islice(solutions(sketch.puzzle, time.monotonic() + seconds, sketch.path), _SAMPLE)
    return min(_FINISHES, len({shape(sketch.puzzle.grid, loop) for loop in loops})) or 1


def _offer(sheet: Sheet, entry: Entry) -> Part:
    assert entry.grade
    puzzle = entry.puzzle
    counts = {"clue": len(puzzle.counted()), "given link": len(puzzle.givens())}
    return {
        "text": write_sheet(Sheet(sheet.id, puzzle, entry.solution, sheet.is_painted, empty=sheet.empty)),
        "svg": draw(puzzle, entry.solution).svg,
        "grade": f"{entry.grade.level} {entry.grade.score:.2f}",
        "clues": ", ".join(counted(count, noun) for noun, count in counts.items() if count),
    }


def replay(puzzle: Puzzle, seconds: float) -> Iterator[Part]:
    """The whole solve, or on an ambiguous board the steps that logic can take."""
    verdict, loops, _ = judge(puzzle, timeout=seconds)
    if verdict is Verdict.UNIQUE:
        puzzle = as_printed(puzzle, loops[0])
        steps = [*told_steps(full_trace(puzzle, seconds))]
    elif verdict is Verdict.MULTIPLE and (trace := furthest(puzzle, time.monotonic() + seconds)[0]):
        steps = [*told_steps(trace)]
    else:
        steps = []
    frame = Frame(puzzle.grid, totals=bool(puzzle.ink().captions))
    yield replay_of(puzzle, steps, frame)


def finished(sheet: Sheet, seconds: float) -> Entry:
    """The puzzle that a sheet's clues make, with its answer."""
    verdict, loops, _ = judge(sheet.puzzle, timeout=seconds)
    if verdict is Verdict.UNDECIDED:
        raise Undecided(f"the board is still undecided after {seconds:g} s")
    if verdict is not Verdict.UNIQUE:
        raise Refused(f"the board has {'more than one solution' if loops else 'no solution'}")
    return Entry(sheet.id, as_printed(sheet.puzzle, loops[0]), loops[0])


def game(sheet: Sheet, seconds: float) -> bytes:
    """An atlas of this one puzzle."""
    return _rendered(sheet, "atlas", seconds)


def link(sheet: Sheet, seconds: float) -> bytes:
    """To puzz.link, which takes any board that it can hold; or else to Penpa+, with the answer to check."""
    try:
        return puzzlink.url(Entry(sheet.id or "the board", sheet.puzzle)).encode()
    except LoopdeckError:
        return _rendered(sheet, "penpa", seconds).strip()


def picture(sheet: Sheet, seconds: float) -> bytes:
    """A PNG of what the player gets, even while the board is unfinished."""
    verdict, loops, _ = judge(sheet.puzzle, timeout=seconds)
    puzzle = as_printed(sheet.puzzle, loops[0]) if verdict is Verdict.UNIQUE else sheet.puzzle
    return pictures(Entry(sheet.id, puzzle), "png")[0]


def _rendered(sheet: Sheet, form: str, seconds: float) -> bytes:
    genre, entry = genre_of(sheet.puzzle), finished(sheet, seconds)
    deck = Deck(genre, genre.title, (replace(entry, id=entry.id or "Sketch"),))
    verified_bytes(deck, Context())
    content = render(deck, form, ExportOptions(), Context(), Path())
    assert isinstance(content, bytes)
    return content
