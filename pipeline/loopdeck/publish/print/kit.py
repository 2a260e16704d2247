"""The print kit. `players.pdf` is made from data that holds no hint or answer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import PurePath

from loopdeck.deck import Deck, Entry, Hints
from loopdeck.deduce.techniques.technique import EASY
from loopdeck.deduce.words.explanation import Explanation
from loopdeck.model import Grid, Puzzle, bits
from loopdeck.model.loop import route
from loopdeck.publish import Worked
from loopdeck.publish.frame import Style
from loopdeck.publish.print.common.arguments import argument, words_alone
from loopdeck.publish.print.common.hints import Hinted, hints_of
from loopdeck.publish.print.common.packing import Room, Run, largest_cell, paginate
from loopdeck.publish.print.common.press import (
    GAP,
    LARGE_PRINT,
    Data,
    Press,
    Solver,
    Type,
    printed_texts,
)
from loopdeck.publish.print.common.teaching import teaching, telling
from loopdeck.publish.print.common.typeface import Typeface
from loopdeck.publish.print.common.typeset import ROOT, pdf
from loopdeck.publish.print.common.volumes import named, volumes
from loopdeck.recipe.sentences import stock_words

#: Each paper, then the sheet twice its size, for the rare board that large print cannot fit on it.
_SHEETS = {"a4": ((595.28, 841.89), (841.89, 1190.55)), "letter": ((612, 792), (792, 1224))}
_MARGIN = {"x": 50, "top": 50, "bottom": 64}
_TYPE = Type(10.5, 8.5, 6)
_HEADING_LINES = 2.6
_CARD_SIZES = 12  # of a board, from which a card's page takes the largest that fits


def print_kit(deck: Deck, worked: Worked, solver: Solver, paper: str, large_print: bool) -> dict[str, bytes]:
    typeface = Typeface()
    typeface.check(printed_texts(deck))
    parts = volumes(deck.entries, steps=deck.genre.presentation.played_aloud)
    sheets, made = _SHEETS[paper], dict[str, list[bytes]](players=[], guide=[])
    for number, places in enumerate(parts, 1):
        entries = deck.entries[places.start : places.stop]
        part = replace(deck, entries=entries)
        sizes = LARGE_PRINT if large_print else _TYPE
        kit = _Kit(Press(part, stock_words(deck.genre), typeface, sizes, Style(), *_area(sheets[0])), sheets)
        common = kit.common(number if len(parts) > 1 else 0)
        for name, data in (("players", kit.players(worked)), ("guide", kit.guide([*solver(entries)]))):
            made[name].append(pdf(f"{name}.typ", common | data).content)
    files = (named(PurePath(f"{name}.pdf"), contents) for name, contents in made.items())
    return {path.name: content for each in files for path, content in each.items()}


def _area(sheet: tuple[float, float]) -> tuple[float, float]:
    return sheet[0] - 2 * _MARGIN["x"], sheet[1] - _MARGIN["top"] - _MARGIN["bottom"]


class _Kit:
    """One volume of a kit."""

    def __init__(self, press: Press, sheets: Sequence[tuple[float, float]]) -> None:
        self.press, self.deck, self.sheets = press, press.deck, sheets
        self.large, self.aloud = press.type == LARGE_PRINT, press.deck.genre.presentation.played_aloud

    def common(self, volume: int) -> Data:
        deck, own = self.deck, self.deck.genre.folder / "kit.typ"
        ids = {entry.id for entry in deck.entries}
        return self.press.to_json() | {
            "own": f"/{own.relative_to(ROOT).as_posix()}" if own.exists() else None,
            "game": deck.genre.title,
            "noun": deck.genre.noun,
            "on_dots": deck.genre.rules.on_dots,
            "title": deck.title.strip() or deck.genre.title,
            "volume": self.press.say("volume", number=volume) if volume else "",
            "imprint": deck.imprint,
            "games": [game for game in deck.games if game[0] in ids],
            "count": len(deck.entries),
            "sizes": len(deck.shelves()),
            "sheet": self.sheets[0],
            "margin": _MARGIN,
        }

    def players(self, worked: Worked) -> Data:
        items = self._items(self.deck.show_grades)
        return {
            "teaching": teaching(self.press, worked, 2, 22 if self.aloud else 30),
            "wraps": self._wraps(),
            "cards": [self._card(*item) for item in items if self.aloud],
            "shelves": [] if self.aloud else [*self._shelves(items, answers=False)],
        }

    def guide(self, solved: Sequence[Explanation | None]) -> Data:
        press, items = self.press, self._items(True)
        pairs = [*zip(items, solved, strict=True)]
        hinted = [Hinted(press, entry, each, caption) for (entry, caption), each in pairs]
        return {
            **{kind: hints_of(hinted, kind) for kind in Hints._fields},
            "cards": [self._answer(*item, each) for item, each in pairs if self.aloud],
            "shelves": [] if self.aloud else [*self._shelves(items, answers=True)],
        }

    def _items(self, levels: bool) -> list[tuple[Entry, Data]]:
        entries = enumerate(self.deck.entries)
        return [(entry, self.press.caption(entry, entry.id, levels) | {"n": n}) for n, entry in entries]

    def _room(self, sheet: tuple[float, float], answers: bool = False) -> Room:
        sizes = self.press.type
        cells = [[(25, 38), (40, 62)], [(17, 24), (26, 36)]][answers][self.large]
        room = Room(
            *_area(sheet), cells, sizes.least, 0.7 * sizes.body, GAP, self.press.style, 3 if answers else 2
        )
        return room.less(_HEADING_LINES * sizes.line)

    def _sheet(self, entry: Entry, caption: Data) -> tuple[float, float]:
        room = self._room(self.sheets[0])
        return self.sheets[largest_cell(self.press.board(entry, caption), 1, room) < room.legible]

    def _shelves(self, items: list[tuple[Entry, Data]], answers: bool) -> Iterator[Data]:
        """A shelf for each size, unless the editor's order mixes them."""
        press, by_size = self.press, len(self.deck.runs(games=False)) == len(self.deck.shelves())

        def shelf(item: tuple[Entry, Data]) -> tuple[str, tuple[float, float]]:
            view = item[0].puzzle.view
            return press.say("size", width=view.width, height=view.height) if by_size else "", self._sheet(
                *item
            )

        for (size, sheet), group in groupby(items, shelf):
            run, room = [*group], self._room(sheet, answers)
            (pages,) = paginate([Run([press.board(*item) for item in run])], room)
            yield {"size": size, "sheet": sheet, "pages": press.pages(pages, run, room, answers)}

    def _card(self, entry: Entry, caption: Data) -> Data:
        press, puzzle, sheet = self.press, entry.puzzle, self._sheet(entry, caption)
        room = self._room(sheet).less(4 * press.type.line)
        most = press.frame(puzzle, room.width, room.height, 96 if self.large else 76).cell
        least = most if self.large else min(most, room.cells[0])
        cells = sorted({round(least + (most - least) * n / _CARD_SIZES, 1) for n in range(_CARD_SIZES + 1)})
        frames = (press.frame(puzzle, room.width, room.height, cell) for cell in reversed(cells))
        return caption | {
            "sheet": sheet,
            "pictures": [press.picture(puzzle, frame) for frame in frames],
            "facts": puzzle.spoken(),
            "clues": puzzle.fields(),
            "cells": len(puzzle.grid.cells),
        }

    def _answer(self, entry: Entry, caption: Data, solved: Explanation | None) -> Data:
        press, puzzle, grid, loop = self.press, entry.puzzle, entry.puzzle.grid, entry.solution
        sheet = self._sheet(entry, caption)
        room = self._room(sheet).less(4 * press.type.line)
        most = 84 if self.large else max(24, 170 / max(grid.width, grid.height))
        return caption | {
            "sheet": sheet,
            "picture": press.picture(puzzle, press.frame(puzzle, room.width, room.height, most), loop),
            "links": grid.labelled(loop),
            "route": [grid.cell_names[cell] for cell in route(grid, loop)],
            "wraps": _wrap_pairs(grid, loop),
            "steps": [*self._steps(puzzle, solved)] if solved else [],
        }

    def _steps(self, puzzle: Puzzle, solved: Explanation) -> Iterator[list[Data]]:
        """Any step that is not easy has a picture."""
        steps, width = solved.steps, self.press.width - 4 * self.press.type.body
        for index in telling(puzzle, solved):
            if steps[index].level == EASY:
                yield [words_alone(steps[index].lines)]
            else:
                yield argument(self.press, puzzle, steps, {index: steps[index].lines}, width)

    def _wraps(self) -> Data | None:
        """On a board that wraps: every wrap pair of the deck's commonest size."""
        press, entry = self.press, max(self.deck.shelves().values(), key=len)[0]
        grid, sheet = entry.puzzle.grid, self._sheet(entry, press.caption(entry, "", False))
        if not grid.wrap:
            return None
        bare, room = entry.puzzle.with_clues(()), self._room(sheet)
        most = 44 if self.large else max(20, 150 / max(grid.width, grid.height))
        frame = press.frame(bare, room.width, room.height, most)
        return _wrap_pairs(grid, grid.all_links) | {
            "size": press.say("size", width=grid.width, height=grid.height),
            "sheet": sheet,
            "picture": press.picture(bare, frame, 1 << grid.rows[0][-1]),
            "corner": grid.cell_names[-1],
        }


def _wrap_pairs(grid: Grid, links: int) -> Data:
    """The label and the name of each of these links that wraps."""
    return {
        key: [(grid.wrap_label(link), grid.link_names[link]) for link in bits(links & wraps)]
        for key, wraps in (("rows", grid.row_wraps), ("columns", grid.column_wraps))
    }
