"""The pages of one volume, as data for book.typ."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from msgspec.structs import asdict

from loopdeck.errors import InputError, warn
from loopdeck.model import Grid
from loopdeck.publish import Worked
from loopdeck.publish.drawing import Canvas
from loopdeck.publish.print.book.chapters import Part
from loopdeck.publish.print.book.lessons import INDENT, add_keys, illustrations, lesson, needed, syllabus
from loopdeck.publish.print.book.volume import Placed, Volume, by_genre, margins, puzzle_room
from loopdeck.publish.print.common.hints import Hinted, hints_of
from loopdeck.publish.print.common.packing import Board, Page, Room, Run, Strip, largest_cell, paginate
from loopdeck.publish.print.common.press import GAP, Data, Item, Press, Solver
from loopdeck.publish.print.common.teaching import teaching
from loopdeck.publish.print.common.typeset import probe
from loopdeck.recipe.printer import MM
from loopdeck.words import listed

_SMALL_CELL = 6 * MM  # any less is hard to draw in


class Interior:
    def __init__(
        self, volume: Volume, parts: Sequence[Part], examples: Mapping[str, Worked], solver: Solver
    ) -> None:
        self.volume, self.parts, self.examples = volume, parts, examples
        self.book, self.keys, self.placed = volume.book, volume.book.keys, volume.placed
        entries = [each.entry for each in self.placed]
        solved = solver(entries) if self.book.hints or self.keys.lessons else [None] * len(entries)
        self.solved = {each.number: one for each, one in zip(self.placed, solved, strict=True)}
        self.warned = set[tuple[str, Grid]]()
        taught = volume.games if self.keys.lessons else ()
        self.illustrations = {
            game: illustrations(by_genre(volume.decks)[game], examples[game].entry, solver) for game in taught
        }

    def data(self, gutter: float) -> Data:
        """For an inside margin that the printer needs to be this wide."""
        keys, press = self.keys, self.volume.press(gutter)
        presses = {game: self.volume.press(gutter, game) for game in self.volume.games}
        by_level = keys.chapters == "level" or any(chapter.level for chapter in self.book.chapters)
        front = press.to_json() | self.volume.titles()
        front |= {
            "margin": margins(self.book, gutter),
            "least_pages": self.book.printer.least_pages,
            "copyright": keys.copyright,
            "foreword": keys.foreword,
            "isbn": keys.isbn and press.say("isbn", isbn=keys.isbn),
            "credits": _credits(presses.values()),
            "emblem": _emblem(press, self.examples[self.placed[0].game]),
            "coordinates": keys.coordinates,
            "levels": by_level or any(map(self._shows_level, self.placed)),
            "lesson_indent": INDENT,
        }
        runs = [[*run] for _, run in groupby(self.placed, lambda each: each.chapter)]
        lessons = self._lessons(presses)
        chapters = [[*self._chapter(press, presses, run, lessons)] for run in runs]
        answers: list[Item] = [(None, _opening(press.say("answers")))]
        answers += [(each.entry, self._back_caption(each)) for each in self.placed]
        strips = [strip for items in (*chapters, answers) for entry, strip in items if not entry]
        heights = map(Strip, probe("measure.typ", front | {"strips": strips}, self.book.fonts, "height"))
        pages = self._puzzles(press, [self.parts[run[0].chapter] for run in runs], chapters, heights)
        return front | {
            "chapters": [*zip(self._rules(presses, runs), pages, strict=True)],
            "hints": self._hints(presses),
            "answers": _answers(press, answers, heights),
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

    def _rules(self, presses: Mapping[str, Press], runs: list[list[Placed]]) -> Iterator[list[Data]]:
        """Each game's rules come just before the first chapter that has it."""
        untold, title = dict(presses), "how_to_play_game" if len(presses) > 1 else "how_to_play"
        for placed in runs:
            new = [game for game in dict.fromkeys(each.game for each in placed) if game in untold]
            yield [_how_to_play(untold.pop(game), self.examples[game], title) for game in new]

    def _lessons(self, presses: Mapping[str, Press]) -> dict[int, list[Data]]:
        """The strips that stand before each puzzle, by its number."""
        before: dict[int, list[Data]] = {each.number: [] for each in self.placed}
        for game, shown in self.illustrations.items():
            press, placed = presses[game], [each for each in self.placed if each.game == game]
            needs = [needed(each.entry.puzzle, self.solved[each.number]) for each in placed]
            for each, names in zip(placed, syllabus(press.deck.genre.techniques, needs), strict=True):
                before[each.number] = [lesson(press, name, shown.get(name)) for name in names]
        add_keys([*before.values()])
        return before

    def _chapter(
        self, press: Press, presses: Mapping[str, Press], placed: list[Placed], lessons: dict[int, list[Data]]
    ) -> Iterator[Item]:
        number, is_mixed = placed[0].chapter, len({each.game for each in placed}) > 1
        kicker = press.say("chapter", number=number + 1) if len(self.parts) > 1 else ""
        part, span = self.parts[number], self._span(press, [*map(self._label, placed)])
        yield None, _opening(part.title) | {"kicker": kicker, "span": span, "introduction": part.introduction}
        for each in placed:
            game, caption = presses[each.game].say("game"), self._caption(presses[each.game], each)
            strips = lessons[each.number]
            if is_mixed:
                caption["title"] = " · ".join(filter(None, (game, caption["title"])))
                strips = [x | {"name": f"{game} · {x['name']}"} if x.get("name") else x for x in strips]
            yield from ((None, strip) for strip in strips)
            yield each.entry, caption

    def _puzzles(
        self, press: Press, parts: list[Part], chapters: list[list[Item]], strips: Iterator[Strip]
    ) -> list[list[list[Data]]]:
        """The pages of each chapter."""
        foot = " · ".join(press.say(f"to_{kind}", page=88) for kind in (*self.book.hints, "answer"))
        room, runs = puzzle_room(press), []
        for part, items in zip(parts, chapters, strict=True):
            laid = [press.board(entry, caption, foot) if entry else next(strips) for entry, caption in items]
            for board in (each for each in laid if isinstance(each, Board)):
                check_per_page(board, part.per_page, room, part.place)
            runs.append(Run(laid, part.per_page))
        pages = paginate(runs, room)
        self._warn_of_small_cells(parts, pages)
        return [press.pages(*each, room, answers=False) for each in zip(pages, chapters, strict=True)]

    def _warn_of_small_cells(self, parts: list[Part], chapters: list[list[Page]]) -> None:
        for part, pages in zip(parts, chapters, strict=True):
            for frame in (frame for page in pages for row in page for frame in row.frames):
                key = f"{part.place}per_page" if (part.per_page or 1) > 1 else "trim"
                if frame.cell < _SMALL_CELL and (key, frame.grid) not in self.warned:
                    self.warned.add((key, frame.grid))
                    warn(
                        f"{key}: the cells of a {frame.grid.size} board are only "
                        f"{int(10 * frame.cell / MM) / 10} mm wide, and under 6 mm they are hard to draw in"
                    )

    def _span(self, press: Press, labels: list[str]) -> str:
        """The contents give a first and a last label only for a chapter that has just that run, in order."""
        every = sorted(map(self._label, self.placed), key=lambda label: (len(label), label))
        if len(labels) < 2 or every[every.index(labels[0]) :][: len(labels)] != labels:
            return ""
        return press.say("span", first=labels[0], last=labels[-1])

    def _hints(self, presses: Mapping[str, Press]) -> Data:
        hinted = [
            Hinted(presses[each.game], each.entry, self.solved[each.number], self._back_caption(each))
            for each in self.placed
        ]
        return {kind: hints_of(hinted, kind, brief=True) for kind in self.book.hints}


def check_per_page(board: Board, count: int | None, room: Room, place: str = "") -> None:
    if count and largest_cell(board, count, room) < room.legible:
        size = board.grid.size
        raise InputError(f"{place}per_page: {count} boards of {size} cannot be read on a page of this trim")


def _opening(title: str) -> Data:
    return {"title": title, "kicker": "", "span": None, "introduction": ""}


def _answers(press: Press, items: list[Item], strips: Iterator[Strip]) -> list[list[Data]]:
    least, plain = press.type.least, press.style._replace(coordinates=False)
    room = Room(
        press.width, press.height, (1.65 * least, 2.2 * least), least, 0.65 * press.type.body, GAP, plain
    )
    back = press.say("to_puzzle", page=888)
    laid = [
        press.board(entry, caption | {"id": f"{caption['id']} {back}"}) if entry else next(strips)
        for entry, caption in items
    ]
    return press.pages(paginate([Run(laid)], room)[0], items, room, answers=True)


def _credits(presses: Iterable[Press]) -> list[str]:
    """Games that owe the same thanks share a sentence."""
    games: dict[str, list[str]] = {}
    for press in presses:
        game, credit = press.say("game"), press.say("credit")
        # A publisher's own sentence may not suit a plural.
        games.setdefault(credit.replace(f"{game} was made popular", "{games} made popular"), []).append(game)
    return [
        credit.replace("{games}", f"{listed(names)} {'were' if len(names) > 1 else 'was'}")
        for credit, names in games.items()
    ]


def _how_to_play(press: Press, worked: Worked, title: str) -> Data:
    columns = max(1, int(press.width / (14 * press.type.body)))
    figures = teaching(press, worked, columns, 26 if worked.entry.puzzle.grid.wrap else 17)
    headings = {key: press.say(key) for key in ("lessons", "tips", "example", "names", "greyed")}
    return figures | {"title": press.say(title), "words": headings}


def _emblem(press: Press, worked: Worked) -> Data:
    """The example's loop, for the title page."""
    bare, loop = worked.entry.puzzle.with_clues(()), worked.entry.solution
    frame = press.frame(bare, 0.8 * press.width, 0.33 * press.height, 60, named=False)
    return Canvas(bare, frame).emblem(loop)._asdict() | {"alt": press.say("emblem")}
