"""The game IDs of Simon Tatham's puzzles: a size, options, a colon, and then the squares in reading order.

A small letter is a run of blanks, from a for 1 to z for 26. Any other character is a clue.
"""

import re
from collections.abc import Iterator
from functools import partial
from string import ascii_lowercase
from urllib.parse import unquote

from loopdeck.deck import Deck, Entry
from loopdeck.errors import InputError, quoted
from loopdeck.formats.tidy import Found, caught, plain
from loopdeck.genres import GENRES, Genre, genre_of
from loopdeck.genres.genre import Tatham
from loopdeck.model import BLANK, InSquares, Puzzle, view_of
from loopdeck.words import listed

_ID = re.compile(
    r"(?<![\w.])(?P<width>[0-9]{1,9})(?:x(?P<height>[0-9]{1,9}))?(?P<grid>t[0-9]{1,3})?"
    r"(?P<level>(?:d[a-z])?n?)(?P<mark>[:#])(?P<squares>[\w,-]*\w)?"
)
#: Runs of blanks with two clues or more among them, which no time of day or word has.
_SQUARES = re.compile(r"(?=.*[a-z])(?=.{6})(?:[a-z]*[0-9A-Z]){2,}[a-z]*")
_SAVED = re.compile(r"SAVEFILE:[0-9]+:Simon Tatham.*(?:\n(?!SAVEFILE)[A-Z]+[^\S\n]*:[0-9]+:.*)*")
_PLAYED = [(genre, genre.tatham, genre.rules.square_kind) for genre in GENRES.values() if genre.tatham]


def _matches(line: str) -> Iterator[re.Match[str]]:
    """A title such as '6x5:' or '6x5#2' is no ID. A square board's may give one side only."""
    for match in _ID.finditer(unquote(plain(line))):
        spelt = match["squares"] or ""
        if not match["height"]:
            is_id = _SQUARES.fullmatch(spelt) if match["mark"] == ":" else match["grid"] or match["level"]
        else:
            is_id = match["grid"] or match["level"] or len(spelt) > (2 if match["mark"] == "#" else 0)
        if is_id:
            yield match


def unsaved(text: str) -> str:
    """With a game ID in place of each file that one of the programs saved, and every line at its number."""

    def game_id(file: re.Match[str]) -> str:
        saved = dict(re.findall(r"^([A-Z]+)\s*:[0-9]+:(.*?)\s*$", file[0], re.M))
        if "GAME" in saved and saved["GAME"] not in [program.program for _, program, _ in _PLAYED]:
            raise InputError(f"a saved game of {quoted(saved['GAME'])}; {_readable()}")
        if not {"PARAMS", "DESC"} <= saved.keys():
            raise InputError("the saved game looks cut off: it lacks its PARAMS or its DESC")
        return f"{saved['PARAMS']}:{saved['DESC']}" + "\n" * file[0].count("\n")

    return _SAVED.sub(game_id, text)


def is_id(argument: str) -> bool:
    return any(_matches(argument))


def find(line: str, number: int = 0) -> Iterator[Found]:
    """Each ID in a line, once. `number` is the line's, for messages."""
    for match in {match[0]: match for match in _matches(line)}.values():
        yield caught(partial(_entry, match), f"line {number}" if number else "")


def _entry(match: re.Match[str]) -> Entry:
    if match["mark"] == "#":
        raise InputError(
            f"{quoted(match[0])} is a random seed, which only Tatham's own program can turn into a puzzle; "
            "give the game ID, which has a colon"
        )
    spelt = match["squares"] or ""
    genre, kind = _genre(match["grid"] or "", set(spelt) - set(ascii_lowercase))
    grid = genre.rules.grid(int(match["width"]), int(match["height"] or match["width"]))
    view = view_of(grid)
    squares = re.sub("[a-z]", lambda run: BLANK * (ascii_lowercase.index(run[0]) + 1), spelt)
    if len(squares) != len(view.squares):
        fault = "looks cut off" if len(squares) < len(view.squares) else "is damaged"
        whole = f"a {grid.size} board has {len(view.squares)}"
        raise InputError(f"the game ID {fault}: it spells {len(squares)} cells, but {whole}")
    return Entry("", Puzzle.of(genre.rules, grid, kind.read_squares(grid, squares)))


def _genre(grid: str, clues: set[str]) -> tuple[Genre, InSquares]:
    """An ID does not name its program, but its options or else its clues tell."""
    for genre, program, kind in _PLAYED:
        if grid and program.grid and grid != program.grid:
            raise InputError(
                f"the game ID is for {program.program}'s grid {grid}, which is not made of squares; "
                f"{genre.title} is its grid {program.grid}"
            )
        if kind and (grid == program.grid if grid else clues <= kind.readings.keys()):
            return genre, kind
    raise InputError(f"the game ID is damaged, or of another game; {_readable()}")


def _readable() -> str:
    return f"Loopdeck reads those of {listed(program.program for _, program, _ in _PLAYED)}"


def _program(entry: Entry) -> tuple[Tatham, InSquares]:
    genre, view = genre_of(entry.puzzle), entry.puzzle.view
    if not (genre.tatham and genre.rules.square_kind):
        raise InputError(f"Tatham's collection has no {genre.title}; use the penpa, text or csv format")
    if min(view.width, view.height) < genre.tatham.min_side:
        least = f"{genre.tatham.program} needs sides of at least {genre.tatham.min_side}"
        raise InputError(f"{entry.id}: it is {view.size}, and Tatham's {least}")
    return genre.tatham, genre.rules.square_kind


def game_id(entry: Entry) -> str:
    (program, kind), puzzle = _program(entry), entry.puzzle
    squares = "".join(kind.write_squares(puzzle.grid, puzzle.of_kind(kind.name)))
    spelt = re.sub(r"\.{1,26}", lambda run: ascii_lowercase[len(run[0]) - 1], squares)
    return f"{puzzle.grid.size}{program.grid}:{spelt}"


def write(deck: Deck) -> str:
    return "".join(f"{game_id(entry)}\n" for entry in deck.entries)
