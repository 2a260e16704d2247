"""Sketches: board text with a loop and the marks * and !, a pzprv3 file with a loop in it, or any board."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from loopdeck.deck import Deck, Entry
from loopdeck.errors import InputError, at
from loopdeck.formats import board_text, inputs, pzprv3
from loopdeck.formats.fields import read_field
from loopdeck.formats.route import read_loop
from loopdeck.formats.squares import EMPTY, FILLED, MARKS
from loopdeck.formats.tidy import caught, unix_lines
from loopdeck.model import Clue, Form, Puzzle
from loopdeck.model.answer import faults
from loopdeck.model.loop import is_one_loop
from loopdeck.model.sketch import Sketch
from loopdeck.model.theme import Place, places_of


class Idea(NamedTuple):
    entry: Entry  # its ID, and whatever else came with it in a deck
    sketch: Sketch


def read_ideas(
    sources: Sequence[str], chosen_by_tool: Collection[str] = (), decks: list[Deck] | None = None
) -> list[Idea]:
    """`chosen_by_tool` names the kinds of clue that the tool may add to those of a sketch without a loop.
    Each deck among the sources is also added, whole, to `decks`."""
    read = partial(ideas_in, chosen_by_tool=chosen_by_tool, decks=decks)
    return complete([item for source in sources for item in inputs.read_each(source, read)])


def complete(found: Sequence[Idea | InputError]) -> list[Idea]:
    inputs.complete([item for item in found if isinstance(item, InputError)])
    return [item for item in found if isinstance(item, Idea)]


def ideas_in(
    text: str, name: str = "", chosen_by_tool: Collection[str] = (), decks: list[Deck] | None = None
) -> list[Idea | InputError]:
    form, found = inputs.format_of(text), list[board_text.Block | Entry | InputError]()
    if form == "text":
        found += board_text.blocks(unix_lines(text), extra_keys=("loop",))
    elif form == "pzprv3":
        drawings = [*pzprv3.drawings(unix_lines(text))]
        only = inputs.file_id(name) * (len(drawings) == 1)
        for each in drawings:
            found.append(
                each if isinstance(each, InputError) else replace(each.entry, id=only, solution=each.links)
            )
    return [
        item if isinstance(item, InputError) else caught(partial(_idea, item, chosen_by_tool))
        for item in found or inputs.read_text(text, name, decks)
    ]


def _idea(item: board_text.Block | Entry, chosen_by_tool: Collection[str]) -> Idea:
    if isinstance(item, Entry):
        with at(item.id or "the drawing"):
            loop = item.solution and _one_loop(item.puzzle, item.solution)
        return Idea(item, Sketch(item.puzzle, loop, empty=_closed(item.puzzle, chosen_by_tool, ())))
    rules, grid = item.genre.rules, item.grid
    clues, marks = list[Clue](), {FILLED: set[Place](), EMPTY: set[Place]()}
    values = {}
    for key, (line, text) in item.texts.items():
        if key in rules.keys:
            with at(f"line {line}: {key}"):
                value = read_field(kind := rules.keys[key], grid, text, MARKS)
                if kind.form is Form.SLOTS:
                    for place, slot in enumerate(value):
                        marks.get(slot, set()).add((key, place))
                    value = [None if slot in marks else slot for slot in value]
            if value not in (None, FILLED, ".", "?"):
                values[key] = value
                with at(f"line {line}"):
                    clues += kind.read_keys(grid, values)
    if pictured := rules.pictured:
        for square, letter in enumerate("".join(item.rows)):
            marks.get(letter, set()).add((pictured.name, square))
        clues += pictured.read(grid, [row.replace(FILLED, ".").replace(EMPTY, ".") for row in item.rows])
    puzzle = Puzzle.of(rules, grid, clues)
    with at(f"line {item.line}"):
        rules.validate(puzzle)
    loop = 0
    if "loop" in item.texts:
        line, text = item.texts["loop"]
        with at(f"line {line}: loop"):
            loop = _one_loop(puzzle, read_loop(grid, text, partial(_fits, puzzle, item.texts)))
    typed = item.texts.keys() - set(() if loop else chosen_by_tool)
    empty = marks[EMPTY] | _closed(puzzle, rules.kinds if loop else chosen_by_tool, typed)
    return Idea(Entry(item.id, puzzle), Sketch(puzzle, loop, frozenset(marks[FILLED]), frozenset(empty)))


def _closed(puzzle: Puzzle, chosen_by_tool: Collection[str], typed: Iterable[str]) -> frozenset[Place]:
    """Cells such as blocked ones make the board itself, so a sketch with clues gets no more of them."""
    kinds = {
        name
        for name, kind in puzzle.rules.kinds.items()
        if not kind.optional and (name in typed or (puzzle.clues and name not in chosen_by_tool))
    }
    places = {place for place in places_of(puzzle.rules, puzzle.grid, Form.CELLS) if place[0] in kinds}
    return frozenset(places.difference(clue[:2] for clue in puzzle.clues))


def _loop_faults(puzzle: Puzzle, links: int) -> list[str]:
    """What keeps a drawing from being an answer to any puzzle."""
    kinds = (kind for kind in puzzle.rules.kinds.values() if kind.form is Form.CELLS and not kind.optional)
    return faults(
        puzzle.with_clues(clue for kind in kinds for clue in kind.of_loop(puzzle.grid, links)), links
    )


def _one_loop(puzzle: Puzzle, links: int) -> int:
    if found := _loop_faults(puzzle, links):
        raise InputError(f"this is not one loop. {' '.join(found)}")
    return links


def _fits(puzzle: Puzzle, typed: Iterable[str], links: int) -> bool:
    if not is_one_loop(puzzle.grid, links) or _loop_faults(puzzle, links):
        return False
    true = puzzle.rules.fully_clued(puzzle.grid, links).clues
    return all(rule.holds(links) for rule in puzzle.constraints.values()) and _closed(
        puzzle, puzzle.rules.kinds, typed
    ).isdisjoint(clue[:2] for clue in true)
