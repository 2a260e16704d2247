"""The pages of one volume, as data for book.typ."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from msgspec.structs import asdict

from loopdeck.deck import Entry
from loopdeck.errors import warn
from loopdeck.publish import Worked
from loopdeck.publish.drawing import Canvas
from loopdeck.publish.print.book.chapters import Part
from loopdeck.publish.print.book.lessons import illustrations, lessons, needed
from loopdeck.publish.print.book.volume import Placed, Volume, by_genre, margins, puzzle_room
from loopdeck.publish.print.common.book_hints import book_hint
from loopdeck.publish.print.common.packing import arrange, paginate
from loopdeck.publish.print.common.press import GAP, Data, Press, Solver
from loopdeck.publish.print.common.teaching import teaching
from loopdeck.publish.print.common.typeset import probe
from loopdeck.recipe.printer import MM

_MOST_TO_A_PAGE = 48


class Interior:
    def __init__(
        self, volume: Volume, parts: Sequence[Part], examples: Mapping[str, Worked], solver: Solver
    ) -> None:
        self.volume, self.parts, self.examples = volume, parts, examples
        self.book, self.keys, self.placed = volume.book, volume.book.keys, volume.placed
        entries = [each.entry for each in self.placed]
        solved = solver(entries) if self.book.hints or self.keys.lessons else [None] * len(entries)
        self.solved = {each.number: one for each, one in zip(self.placed, solved, strict=True)}
        taught = volume.games if self.keys.lessons else ()
        self.illustrations = {game: illustrations(by_genre(volume.decks)[game], solver) for game in taught}

    def data(self, gutter: float) -> Data:
        """For an inside margin that the printer needs to be this wide."""
        keys, press = self.keys, self.volume.press(gutter)
        presses = {game: self.volume.press(gutter, game) for game in self.volume.games}
        by_level = keys.chapters == "level" or any(chapter.level for chapter in self.book.chapters)
        front = press.to_json() | self.volume.titles()
        front |= {
            "margin": margins(self.book, gutter),
            "copyright": keys.copyright,
            "foreword": keys.foreword,
            "isbn": keys.isbn and press.say("isbn", isbn=keys.isbn),
            "credits": [*dict.fromkeys(each.say("credit") for each in presses.values())],
            "emblem": _emblem(press, self.examples[self.placed[0].game]),
            "coordinates": keys.coordinates,
            "levels": by_level or any(map(self._shows_level, self.placed)),
            "columns": _columns(press),
        }
        return front | {
            "chapters": [*self._chapters(front, press, presses)],
            **self._hints(press, presses),
            "answers": self._answers(press),
            "back": [*map(asdict, self.book.back)],
        }

    def _shows_level(self, placed: Placed) -> bool:
        return placed.deck.show_grades if self.keys.levels is None else self.keys.levels

    def _label(self, placed: Placed) -> str:
        return placed.entry.id if self.keys.labels == "ids" else str(placed.number)

    def _caption(self, press: Press, placed: Placed) -> Data:
        caption = press.caption(
            placed.entry, self._label(placed), self._shows_level(placed), self.keys.bylines
        )
        return caption | {"n": placed.number}

    def _back_caption(self, placed: Placed) -> Data:
        """At the back of the book, a puzzle has its label alone."""
        return {"id": self._label(placed), "n": placed.number, "title": "", "byline": "", "level": ""}

    def _chapters(self, front: Data, press: Press, presses: Mapping[str, Press]) -> Iterator[Data]:
        """Each game's rules come just before the first chapter that has it."""
        runs = [[*run] for _, run in groupby(self.placed, lambda each: each.chapter)]
        openings = [*self._openings(runs, press, presses)]
        # Typesetting the openings alone shows how much of a page each leaves for puzzles.
        alone = [opening | {"rules": [], "span": "", "pages": []} for opening in openings]
        skeleton = front | {"chapters": alone, "hints": {}, "answers": [], "back": []}
        heights = probe("book.typ", skeleton, self.book.fonts, "room-left")
        untold, title = dict(presses), "how_to_play_game" if len(presses) > 1 else "how_to_play"
        for placed, opening, height in zip(runs, openings, heights, strict=True):
            new = [game for game in dict.fromkeys(each.game for each in placed) if game in untold]
            rules = [_rules(untold.pop(game), self.examples[game], title) for game in new]
            yield opening | {"rules": rules} | self._puzzles(press, presses, placed, height)

    def _openings(
        self, runs: list[list[Placed]], press: Press, presses: Mapping[str, Press]
    ) -> Iterator[Data]:
        taught = {game: set[str]() for game in presses}
        for placed in runs:
            number, shown = placed[0].chapter, []
            for game, boards in self.illustrations.items():
                names = self._needed(game, placed) - taught[game]
                shown += lessons(presses[game], names, boards, _columns(press))
                taught[game] |= names
            yield {
                "kicker": press.say("chapter", number=number + 1) if len(self.parts) > 1 else "",
                "title": self.parts[number].title,
                "introduction": self.parts[number].introduction,
                "lessons": shown,
            }

    def _needed(self, game: str, placed: list[Placed]) -> set[str]:
        solves = ((each.entry.puzzle, self.solved[each.number]) for each in placed if each.game == game)
        return {name for puzzle, solved in solves if solved for name in needed(puzzle, solved)}

    def _puzzles(
        self, press: Press, presses: Mapping[str, Press], placed: list[Placed], height: float
    ) -> Data:
        """A chapter's puzzles begin in the `height` under its opening, unless that would cramp them."""
        part, room, asked = self.parts[placed[0].chapter], puzzle_room(press), self.keys.per_page
        games = {each.game: presses[each.game].say("game") for each in placed}
        items = []
        for each in placed:
            caption = self._caption(presses[each.game], each)
            if len(games) > 1:
                caption["title"] = " · ".join(filter(None, (games[each.game], caption["title"])))
            items.append((each.entry, caption))
        foot = " · ".join(press.say(f"to_{kind}", page=88) for kind in (*self.book.hints, "answer"))
        boards = [press.board(*item, foot) for item in items]
        first = room._replace(height=height - 2 * press.type.body)
        opening = tuple(boards[: asked or 1])
        enough = max(room.legible, min(room.cells[0], 0.75 * arrange(opening, room).cell))
        apart = arrange(opening, first).cell < enough
        pages = paginate(boards, room if apart else first, room, asked or _MOST_TO_A_PAGE, bool(asked))
        if not asked and (cell := min(page.cell for page in pages)) < 8 * MM:
            warn(f"at this trim, some cells of {part.title!r} are only {math.floor(cell / MM)} mm wide")
        return {
            "apart": apart,
            "span": self._span(press, [caption["id"] for _, caption in items]),
            "pages": press.pages(pages, items, answers=False),
        }

    def _span(self, press: Press, labels: list[str]) -> str:
        """The contents give a first and a last label only for a chapter that has just that run, in order."""
        every = sorted(map(self._label, self.placed), key=lambda label: (len(label), label))
        if len(labels) < 2 or every[every.index(labels[0]) :][: len(labels)] != labels:
            return ""
        return press.say("span", first=labels[0], last=labels[-1])

    def _hints(self, press: Press, presses: Mapping[str, Press]) -> Data:
        """They stand in two columns, if the widest board can be read in one."""
        narrow, least = (press.width - GAP) / 2, press.type.least
        wide = max(press.frame(p.entry.puzzle, 1e6, 1e6, 1.8 * least, False).width for p in self.placed)
        columns, width = (2, narrow) if max(wide, 14 * press.type.body) <= narrow else (1, press.width)
        hints = {
            kind: [
                self._back_caption(each)
                | book_hint(presses[each.game], each.entry, self.solved[each.number], kind, width)
                for each in self.placed
            ]
            for kind in self.book.hints
        }
        return {"hint_columns": columns, "hints": hints}

    def _answers(self, press: Press) -> list[Data]:
        least, plain = press.type.least, press.style._replace(coordinates=False)
        room = puzzle_room(press)._replace(
            cells=(1.65 * least, 2.6 * least), pad=0.65 * press.type.body, style=plain
        )
        items: list[tuple[Entry, Data]] = [(each.entry, self._back_caption(each)) for each in self.placed]
        back = press.say("to_puzzle", page=888)
        boards = [press.board(entry, caption | {"id": f"{caption['id']} {back}"}) for entry, caption in items]
        pages = paginate(boards, room.less(7 * press.type.body), room, _MOST_TO_A_PAGE)
        return press.pages(pages, items, answers=True)


def _columns(press: Press) -> int:
    """Of figures with their words."""
    return max(1, int(press.width / (15 * press.type.body)))


def _rules(press: Press, worked: Worked, title: str) -> Data:
    figures = teaching(press, worked, _columns(press), 26 if worked.entry.puzzle.grid.wrap else 19)
    headings = {key: press.say(key) for key in ("lessons", "tips", "example", "names", "greyed")}
    return figures | {"title": press.say(title), "words": headings}


def _emblem(press: Press, worked: Worked) -> Data:
    """The example's loop, for the title page."""
    bare, loop = worked.entry.puzzle.with_clues(()), worked.entry.solution
    frame = press.frame(bare, 0.8 * press.width, 0.33 * press.height, 60, named=False)
    return Canvas(bare, frame).emblem(loop)._asdict() | {"alt": press.say("emblem")}
