"""What the kit and the book both print, as data for typst: boards, pages of them, and the rules."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from loopdeck.deck import Deck, Entry
from loopdeck.deduce.words.explanation import Explanation
from loopdeck.deduce.words.hints import printed
from loopdeck.deduce.words.lines import text_of
from loopdeck.model import BEYOND, LEVELS, Puzzle
from loopdeck.publish import Worked
from loopdeck.publish.argument import Panel, draw_panel, panels, position
from loopdeck.publish.drawing import draw
from loopdeck.publish.frame import Frame, Style
from loopdeck.publish.print.packing import Board, Page
from loopdeck.publish.print.rules import rules_and_tips
from loopdeck.publish.print.typeface import Typeface
from loopdeck.recipe.book import PLACEHOLDER

Data = dict[str, Any]

GAP = 14
_EXAMPLE_STEPS = 4
_LINE = 1.35  # of the size of its type
_MOST_SPARE = 56  # between rows of boards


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

    def say(self, key: str, **values: object) -> str:
        """A stock sentence. What only typst knows, such as a page, is left for it to fill in."""
        genre = self.deck.genre
        known = {"game": genre.title, "noun": genre.noun, "count": f"{len(self.deck.entries):,}"} | values
        return PLACEHOLDER.sub(lambda match: str(known.get(match[1], match[0])), self.words[key])

    def summary(self, technique: str) -> str:
        """A reason that names no place."""
        return next(each.summary for each in self.deck.genre.techniques if each.name == technique)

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
        return draw(puzzle, on, frame=frame)._asdict() | {"alt": _alt(puzzle, on)}

    def panel(self, puzzle: Puzzle, panel: Panel, frame: Frame) -> Data:
        alt = _alt(puzzle, puzzle.grid.split(panel.known | panel.supposed | panel.found)[0])
        return draw_panel(puzzle, panel, frame, colour=False)._asdict() | {"alt": alt}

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

    def pages(self, pages: Sequence[Page], items: Sequence[tuple[Entry, Data]], answers: bool) -> list[Data]:
        """Each item is an entry with its caption."""
        left = iter(items)

        def board(frame: Frame) -> Data:
            entry, caption = next(left)
            return caption | {"picture": self.picture(entry.puzzle, frame, entry.solution * answers)}

        return [
            {
                "spare": (between := max(0, min(_MOST_SPARE, page.spare / len(page.rows)))),
                "above": max(0, 0.4 * (page.spare - between * (len(page.rows) - 1))),
                "rows": [
                    {"column": column, "boards": [*map(board, row)]}
                    for row, column in zip(page.rows, page.columns, strict=True)
                ],
            }
            for page in pages
        ]

    def teaching(self, worked: Worked, columns: int, cell: float) -> Data:
        """The rules; and figures, so many across, that teach the clues and solve an example."""
        genre, puzzle, loop = self.deck.genre, worked.entry.puzzle, worked.entry.solution
        most = max(cell, 2.4 * self.type.least)
        frame = self.frame(puzzle, (self.width + GAP) / columns - GAP, 0.3 * self.height, most)
        rules, tips = (
            [[(line, False)] for line in self.say(key).splitlines() if line.strip()] or stock
            for key, stock in zip(("rules", "tip_list"), rules_and_tips(genre), strict=True)
        )
        taught = genre.presentation.lessons(puzzle, loop)
        across = max(1, min(len(taught), int(self.width / (11 * self.type.body))))
        plain = self.frame(
            puzzle,
            (self.width + GAP) / across - GAP,
            0.3 * self.height,
            max(22, 2.4 * self.type.least),
            named=False,
        )
        lessons = [
            {
                "picture": self.panel(
                    puzzle, Panel(loop & ~each.links, 0, each.clues, 0, each.links, each.cells), plain
                ),
                "text": self.say(each.word, **each.values),
            }
            for each in taught
        ]
        example = [
            {"picture": self.picture(puzzle, frame), "text": self.say("example_start")},
            *self._example_steps(worked, frame),
            {"picture": self.picture(puzzle, frame, loop), "text": self.say("example_end")},
        ]
        return {
            "rules": rules,
            "tips": tips,
            "lessons": lessons,
            "example": example,
            "columns": columns,
            "across": across,
        }

    def _example_steps(self, worked: Worked, frame: Frame) -> Iterator[Data]:
        """The first use of each technique."""
        puzzle, steps = worked.entry.puzzle, worked.explanation.steps
        told, firsts = telling(puzzle, worked.explanation), dict[str, int]()
        for index in told:
            firsts.setdefault(steps[index].technique, index)
        shown = [*firsts.values()][:_EXAMPLE_STEPS]
        for index in shown:
            step, skipped = steps[index], index != told[0] and index - 1 not in shown
            panel = panels(puzzle, step, position(steps[:index]))[0]
            text = text_of(step.lines) if self.style.coordinates else self.summary(step.technique)
            yield {
                "picture": self.panel(puzzle, panel, frame),
                "text": f"{self.say('example_later')} {text}".strip() if skipped else text,
            }


def telling(puzzle: Puzzle, explanation: Explanation) -> list[int]:
    """The steps from the first that the board does not show already, to the one that draws the last link."""
    steps, shown = explanation.steps, printed(puzzle)
    last = max(n for n, step in enumerate(steps) if step.facts & puzzle.grid.all_links)
    return [n for n in range(last + 1) if steps[n].facts & ~shown]


def printed_texts(deck: Deck) -> Iterator[str]:
    """Whatever a user may have written that reaches paper. A note never does."""
    yield from (deck.title, deck.imprint)
    for entry in deck.entries:
        yield from (entry.id, entry.title, entry.author, *(entry.hints or ()))


def _alt(puzzle: Puzzle, on: int) -> str:
    return " ".join(puzzle.spoken() + [f"Links drawn: {', '.join(puzzle.grid.names(on))}."] * bool(on))
