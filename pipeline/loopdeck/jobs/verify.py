"""Handing a deck's JSON to the independent verifier, on the workers."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from loopdeck.deck import Deck, Entry, read_deck
from loopdeck.errors import InputError, LoopdeckError, Refused, Undecided
from loopdeck.files.reading import MAX_BYTES, STANDARD_STREAM, decode
from loopdeck.generator.search.prove import disagreement
from loopdeck.genres import GENRES, genre_of
from loopdeck.verify import DEFAULT_TIMEOUT, Problem, check_manifest, check_repeats
from loopdeck.words import first_few
from loopdeck.workers.context import Context

_CELLS_PER_TASK = 1200
_SHOWN = 20


@dataclass(frozen=True)
class Verification:
    """What the verifier found. `problems` are (id, kind, message)."""

    puzzles: int
    files: int
    problems: tuple[Problem, ...]

    @property
    def ok(self) -> bool:
        return not self.problems

    def error(self, name: str = "the deck") -> LoopdeckError:
        lines = first_few([f"{problem.id}: {problem.message}" for problem in self.problems], _SHOWN)
        kind = Undecided if all(problem.kind == "undecided" for problem in self.problems) else Refused
        return kind("\n  ".join([f"{name} failed verification, so nothing was written:", *lines]))


def verify_json(data: Any, genre: str, context: Context, seconds: float = DEFAULT_TIMEOUT) -> Verification:
    puzzles = data["puzzles"]
    size = max(1, _CELLS_PER_TASK // max((each["width"] * each["height"] for each in puzzles), default=1))
    shapes, problems = [], []
    for shape, found in context.each(
        "verifying", partial(GENRES[genre].verify, seconds=seconds), puzzles, size
    ):
        shapes.append(shape)
        problems += found
    problems += check_repeats([puzzle["id"] for puzzle in puzzles], shapes)
    return Verification(len(puzzles), 0, tuple(problems))


def verify_deck(deck: Deck, data: Any, context: Context, seconds: float = DEFAULT_TIMEOUT) -> Verification:
    """`data` is the JSON of a deck that may have been read tolerantly. What could not be read fails."""
    readable = [item for item, entry in zip(data["puzzles"], deck.entries, strict=True) if not entry.fault]
    problems = [Problem(e.id, "unreadable", f"cannot be read: {e.fault}") for e in deck.entries if e.fault]
    problems += verify_json({"puzzles": readable}, deck.genre.name, context, seconds).problems
    return Verification(len(deck.entries), 0, tuple(problems))


def verify_file(path: Path, context: Context, seconds: float) -> Verification:
    """Verify a deck file as it stands, and the files in the manifest beside it."""
    deck, _, data = read_deck(path)
    result = verify_json(data, deck.genre.name, context, seconds)
    files, problems = check_manifest(path) if path != STANDARD_STREAM else (0, [])
    return Verification(result.puzzles, files, (*result.problems, *problems))


def verified_bytes(
    deck: Deck, context: Context, content: bytes | None = None, made: Iterable[Entry] = ()
) -> bytes:
    """A deck's file, once those very bytes have passed. `made` are the puzzles fresh from the generator."""
    text = decode(content) if content else deck.dumps()
    content = content or text.encode()
    if len(content) > MAX_BYTES:
        raise InputError("the deck would be larger than the limit of 64 MB; ask for fewer puzzles")
    result = verify_deck(deck, json.loads(text), context)
    if not result.ok:
        rejected = {problem.id for problem in result.problems if problem.kind != "undecided"}
        for entry in made:
            if entry.id in rejected:
                check_made(entry)
        raise result.error()
    return content


def check_made(entry: Entry, seconds: float = DEFAULT_TIMEOUT) -> bool:
    """Whether the verifier agreed in time. SAT has proved it, so if it is rejected, a prover is wrong."""
    problems = genre_of(entry.puzzle).verify(entry.to_json(), seconds)[1]
    for problem in problems:
        if problem.kind != "undecided":
            how = f"SAT proves {entry.id} unique, but the verifier says: {problem.message}"
            raise disagreement(entry.puzzle, entry.solution, how)
    return not problems
