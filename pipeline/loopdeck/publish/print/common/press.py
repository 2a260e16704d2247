"""What the kit and the book both print, as data for typst: boards, pages of them, and the rules."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from loopdeck.deck import Deck, Entry
from loopdeck.deduce.techniques.technique import Shade
from loopdeck.deduce.words.explanation import Explanation
from loopdeck.model import BEYOND, LEVELS, Puzzle
from loopdeck.publish.argument import Panel, panel_on
from loopdeck.publish.drawing import Canvas, draw, lettering
from loopdeck.publish.frame import Frame, Style
from loopdeck.publish.print.common.packing import Board, Page, Room, Row, spaces
from loopdeck.publish.print.common.typeface import Typeface
from loopdeck.recipe.sentences import PLACEHOLDER, technique_key

Data = dict[str, Any]
#: A puzzle with its caption; or, with no puzzle, a strip.
Item = tuple[Entry | None, Data]

GAP = 14
_LINE = 1.35  # of the size of its type


#: Gives None for a puzzle that takes too long.
Solver = Callable[[Sequence[Entry]], Iterator[Explanation | None]]


class Type(NamedTuple):
    """Sizes of type."""

    body: float
    small: float
    least: float

    @property
    def line(self) -> float:
        return _LINE * self.body


LARGE_PRINT = Type(17, 16, 16)


@dataclass(frozen=True)
class Press:
    """A deck's house style, and the text area of its pages."""

    deck: Deck
    words: Mapping[str, str]
    typeface: Typeface
    type: Type
    style: Style
    width: float
    height: float
    #: Whether the solver's own sentences, which are English, must stay out.
    translated: bool = False
    #: The puzzles of the whole volume, where it holds more than this deck.
    count: int = 0

    @property
    def quotes_solver(self) -> bool:
        """Its sentences are in English, and name cells. Where they will not do, stock sentences stand in."""
        return self.style.coordinates and not self.translated

    def say(self, key: str, **values: object) -> str:
        """A stock sentence. What only typst knows, such as a page, is left for it to fill in."""
        count = self.count or len(self.deck.entries)
        known = {"game": self.words["game"], "noun": self.words["noun"], "count": count} | values
        return PLACEHOLDER.sub(lambda match: str(known.get(match[1], match[0])), self.words[key])

    def summary(self, technique: str) -> str:
        """A reason that names no place."""
        return self.say(technique_key(technique, "reason"))

    def to_json(self) -> Data:
        return {
            "type": self.type._asdict() | {"large": self.type == LARGE_PRINT, "font": self.style.font},
            "hairline": max(0.4, self.style.least_line),
            "area": (self.width, self.height),
            "gap": GAP,
            "words": {key: self.say(key) for key in self.words},
        }

    def frame(self, puzzle: Puzzle, width: float, height: float, most: float, named: bool = True) -> Frame:
        style = self.style._replace(coordinates=named and self.style.coordinates)
        totals = bool(puzzle.ink().captions)
        return Frame.fitting(puzzle.grid, width, height, most, self.type.least, totals, style)

    def picture(self, puzzle: Puzzle, frame: Frame, on: int = 0) -> Data:
        return draw(puzzle, on, frame=frame)._asdict() | {"alt": self._alt(puzzle, on)}

    def panel(self, puzzle: Puzzle, panel: Panel, frame: Frame) -> Data:
        return self.panel_on(Canvas(puzzle, frame), puzzle, panel)

    def panel_on(self, canvas: Canvas, puzzle: Puzzle, panel: Panel) -> Data:
        alt = self._alt(puzzle, puzzle.grid.split(panel.known | panel.supposed | panel.found)[0])
        shows = {"trial": bool(panel.badges or panel.supposed), "turns": bool(panel.turning | panel.straight)}
        shows["earlier"] = bool(panel.known & ~panel.needs)
        shows["sides"] = any(shade is Shade.INSIDE for shade, _ in panel.shading)
        shading = [*map(self.say, ("key_shaded", "key_dotted"))] if puzzle.grid.shades else []
        picture = panel_on(canvas, puzzle, panel, colour=False)._asdict()
        return picture | {"alt": alt, "shows": shows, "shading_key": shading}

    def _alt(self, puzzle: Puzzle, on: int) -> str:
        if self.translated:
            return self.say("picture", width=puzzle.view.width, height=puzzle.view.height)
        drawn = [f"Links drawn: {', '.join(puzzle.grid.names(on))}."] if on else []
        return " ".join(puzzle.spoken() + drawn)

    def caption(self, entry: Entry, label: str, level: bool, byline: bool = True) -> Data:
        grade = entry.grade.level if entry.grade and level else ""
        return {
            "id": label,
            "title": entry.title,
            "byline": self.say("byline", author=entry.author) if entry.author and byline else "",
            "level": grade and self.say(grade),
            "rank": grade and (*LEVELS, BEYOND).index(grade) + 1,
        }

    def board(self, entry: Entry, caption: Data, foot: str = "") -> Board:
        """Lengths are rounded up, so that most boards of a size are equal and are only laid out once."""
        width, (body, small, least) = self.typeface.width, self.type
        head = (
            width(caption["id"], body)
            + width(caption["level"], small)
            + (4 if caption["level"] else 1) * body
        )
        name = width(f"{caption['title']} {caption['byline']}".strip(), body)
        sizes = ((head, body), (name, 1.1 * body), (width(foot, least), least))
        lengths = ((math.ceil(length / 10) * 10, _LINE * size) for length, size in sizes if length)
        return Board(entry.puzzle.grid, bool(entry.puzzle.ink().captions), tuple(lengths))

    def pages(
        self, pages: Sequence[Page], items: Sequence[Item], room: Room, answers: bool
    ) -> list[list[Data]]:
        """The rows of each page, for `board-page` in style.typ."""
        left = iter(items)

        def row(laid: Row, above: float) -> Data:
            if not laid.frames:
                return {"above": above, "strip": next(left)[1]}
            boards = [
                caption | {"picture": self.picture(entry.puzzle, frame, entry.solution * answers)}
                for frame, (entry, caption) in zip(laid.frames, left, strict=False)
                if entry
            ]
            return {"above": above, "column": room.column(laid.columns), "boards": boards}

        return [[*map(row, page, spaces(page, room))] for page in pages]


def printed_texts(deck: Deck) -> Iterator[str]:
    """Whatever a user may have written that reaches paper. A note never does."""
    yield from (deck.title, deck.imprint, *sorted({g for e in deck.entries for g in lettering(e.puzzle)}))
    for entry in deck.entries:
        yield from (entry.id, entry.title, entry.author, *(entry.hints or ()))
