"""Other people's boards into a deck."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from loopdeck.deck import Deck, Entry, checked_line
from loopdeck.errors import InputError, LoopdeckError, Refused, Undecided
from loopdeck.files.writing import check_writable, write_files
from loopdeck.formats.inputs import read_source
from loopdeck.formats.terminal import draw_rivals
from loopdeck.generator.curate import puzzle_id
from loopdeck.genres import genre_of
from loopdeck.jobs.explain import graded
from loopdeck.jobs.verify import verified_bytes
from loopdeck.model import Puzzle
from loopdeck.model.canon import puzzle_form, shape
from loopdeck.sat import Verdict, judge
from loopdeck.sat.remedy import remedy
from loopdeck.verify import DEFAULT_TIMEOUT
from loopdeck.words import counted, listed
from loopdeck.workers.context import Context


def import_boards(
    sources: Sequence[str],
    output: Path,
    context: Context,
    *,
    title: str | None = None,
    skip_broken: bool = False,
    seconds: float = DEFAULT_TIMEOUT,
) -> Deck:
    check_writable(output)
    found = [item for source in sources for item in read_source(source)]
    genres = list({genre_of(item.puzzle): None for item in found if isinstance(item, Entry)})
    if len(genres) > 1:
        raise InputError(
            f"a deck has one genre, but these boards are {listed(genre.title for genre in genres)}"
        )
    kept: list[Entry] = []
    broken: list[LoopdeckError] = []
    first_with: dict[str, Entry] = {}
    tasks = ((item, number, seconds) for number, item in enumerate(found, 1))
    for done, (item, outcome) in enumerate(zip(found, context.workers.map(_study, tasks), strict=True), 1):
        context.progress.update("importing", done, len(found))
        if isinstance(outcome, LoopdeckError):
            broken.append(outcome)
            continue
        assert isinstance(item, Entry)
        earlier = first_with.setdefault(shape(outcome.puzzle.grid, outcome.solution), outcome)
        if earlier is outcome:
            kept.append(replace(outcome, id=item.id))
        else:
            same = "puzzle" if puzzle_form(earlier.puzzle) == puzzle_form(outcome.puzzle) else "answer shape"
            broken.append(Refused(f"{outcome.id}: repeats {earlier.id}; it is the same {same}"))
    summary = "\n".join(map(str, broken))
    if broken and not (skip_broken and kept):
        # Bad input outranks a clear no, which outranks running out of time.
        kind = next(
            kind for kind in (InputError, Refused, Undecided) if any(isinstance(e, kind) for e in broken)
        )
        advice = " Use --skip-broken to import the rest." * bool(kept)
        raise kind(
            f"{len(broken)} of {counted(len(found), 'board')} cannot be imported, "
            f"so nothing was written.{advice}\n{summary}"
        )
    if broken:
        context.progress.note(f"Skipped {counted(len(broken), 'board')}:\n{summary}")
    genre, entries = genres[0], _with_ids(kept, context)
    games = tuple(
        tuple(entries[number - 1].id for number in game) for game in genre.presentation.games(len(entries))
    )
    deck = Deck(genre, checked_line(title or genre.title, "title"), entries, games=games)
    write_files({output: verified_bytes(deck, context, seconds=seconds)})
    return deck


def _study(item: Entry | InputError, number: int, seconds: float) -> Entry | LoopdeckError:
    """A board solved, graded and hinted afresh, or why it cannot be."""
    if isinstance(item, InputError):
        return item
    name = item.id or f"board {number}"
    puzzle, judgement = item.puzzle, judge(item.puzzle, timeout=seconds)
    match judgement.verdict:
        case Verdict.NONE:
            return Refused(f"{name}: has no solution")
        case Verdict.UNDECIDED:
            return Undecided(f"{name}: undecided after {seconds:g} s")
        case Verdict.MULTIPLE:
            lines = [f"{name}: has more than one solution", *draw_rivals(puzzle, *judgement.loops)]
            return Refused("\n".join([*lines, f"  {_advice(puzzle)}"]))
    try:
        return graded(Entry(name, puzzle, judgement.loops[0]), seconds)
    except Undecided as error:
        return error


def _advice(puzzle: Puzzle) -> str:
    clues, certain = remedy(puzzle)
    if not clues:
        return (
            "No extra clue can settle it." if certain else "It has too many solutions to search for a remedy."
        )
    fewest = "the fewest that will do" if certain else "fewer might do"
    return (
        f"To settle it, add {listed(map(puzzle.describe, clues))} ({counted(len(clues), 'clue')}; {fewest})."
    )


def _with_ids(entries: list[Entry], context: Context) -> tuple[Entry, ...]:
    """Boards keep their IDs. One that has none, or whose ID is taken, gets the next free number."""
    taken, used, named = {entry.id.casefold() for entry in entries}, set(), []
    names = (puzzle_id(genre_of(entries[0].puzzle), number, len(entries)) for number in count(1))
    for entry in entries:
        name = entry.id
        if not name or name.casefold() in used:
            name = next(name for name in names if name.casefold() not in taken)
            if entry.id:
                context.progress.note(f"The ID {entry.id} is used twice; the later board is now {name}.")
        used.add(name.casefold())
        named.append(replace(entry, id=name))
    return tuple(named)
