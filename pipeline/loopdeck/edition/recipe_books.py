"""The books that a recipe asks for: one beside a deck, or one of several decks."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from loopdeck.deck import Deck
from loopdeck.edition.book import checked_book, render_book
from loopdeck.edition.chapter_notes import chapter_notes, listed_names
from loopdeck.errors import InputError, at, quoted, suggestion
from loopdeck.files.writing import check_place
from loopdeck.model import Grid
from loopdeck.publish.manifest import Export, recorded_books
from loopdeck.publish.print.book.lists import RUN
from loopdeck.publish.print.book.volume import together
from loopdeck.publish.print.common.volumes import named
from loopdeck.recipe import Recipe
from loopdeck.schema import checked
from loopdeck.words import listed
from loopdeck.workers.context import Context

BOOK, _COVER = "book.pdf", "cover.pdf"


class Draft(NamedTuple):
    """What is known of a deck before it is built: the sizes and IDs that its puzzles may have."""

    recipe: Recipe
    deck: Deck
    grids: list[Grid]
    ids: list[str]
    #: What its books' chapters listed when they were last made.
    accepted: set[str]


class Books(NamedTuple):
    #: The folder that holds the decks' folders, and the book of several decks.
    folder: Path
    #: The checked tables: of each deck's own book, by its name; and of the book that lists its `decks`.
    own: dict[str, dict[str, Any]]
    joint: dict[str, Any] | None

    def lists_runs(self, name: str) -> bool:
        """Whether a book of this deck lists a run, which takes in any puzzle that is put between its ends."""
        joint = self.joint if self.joint and name in self.joint["decks"] else None
        return any(RUN in each for each in listed_names((*self._tables(name).values(), joint)))

    def notes(self, before: Mapping[str, Deck], after: Mapping[str, Deck]) -> Iterator[str]:
        """What a change to the decks, which go by name, has done to each book's chapters."""
        for name in after:
            yield from chapter_notes(self._tables(name), before[name], after[name])
        if self.joint:
            old, new = (together([decks[name] for name in self.joint["decks"]]) for decks in (before, after))
            yield from chapter_notes({str(self.folder / BOOK): self.joint}, old, new)

    def _tables(self, name: str) -> dict[str, dict[str, Any]]:
        """Of the books beside a deck: the recipe's, and any that was exported there."""
        exported = recorded_books(self.folder / name / "deck.json", built=False)
        return exported | ({BOOK: self.own[name]} if name in self.own else {})

    def beside(self, name: str) -> list[Export]:
        if (table := self.own.get(name)) is None:
            return []
        form, output = ("paperback", ".") if "cover" in table else ("book", BOOK)
        return [Export(form, output, {"book": table}, by_build=True)]

    def joint_files(self, decks: Mapping[str, Deck], context: Context) -> dict[Path, bytes]:
        if self.joint is None:
            return {}
        form = "paperback" if "cover" in self.joint else "book"
        made = render_book(
            [decks[name] for name in self.joint["decks"]], form, self.joint, self.folder, context
        )
        if isinstance(made, list):
            files = named(self.folder / BOOK, made)
        else:
            files = {self.folder / name: content for name, content in made.items()}
        old = filter(is_book, self.folder.glob("*"))
        if left := sorted(path.name for path in old if path not in files):
            context.progress.note(f"Not of this build, so do not print: {listed(left)}, in {self.folder}.")
        return files


def is_book(path: Path) -> bool:
    """Whether a file is named as a build names its books and covers, in any volume."""
    return path.match("book*.pdf") or path.match("cover*.pdf")


def planned_books(drafts: Sequence[Draft], recipe_path: Path, folder: Path) -> Books:
    """Whatever could not be printed is refused now."""

    def check(table: dict[str, Any], parts: Sequence[Draft], place: Path) -> dict[str, Any]:
        for name in (BOOK, _COVER) if "cover" in table else (BOOK,):
            check_place(place / name)
        grids = dict.fromkeys(grid for part in parts for grid in part.grids)
        ids = [name for part in parts for name in part.ids]
        decks, accepted = [part.deck for part in parts], {name for part in parts for name in part.accepted}
        return checked_book(table, recipe_path.parent, decks, place, grids, ids, accepted)

    by_name, own, joint = {draft.recipe.name: draft for draft in drafts}, {}, list[dict[str, Any]]()
    with at(f"{recipe_path}: book"):
        for name, draft in by_name.items():
            if (table := draft.recipe.book) is None or table in joint:
                continue
            if "decks" in table:
                joint.append(table)
            else:
                own[name] = check(table, [draft], folder / name)
        if len(joint) > 1:
            raise InputError("decks is in two books, but a recipe has at most one book of several decks")
        table = check(joint[0], _drafts_of(joint[0], by_name), folder) if joint else None
        return Books(folder, own, table)


def _drafts_of(table: Mapping[str, Any], drafts: Mapping[str, Draft]) -> list[Draft]:
    names = checked(table["decks"], list[str], "decks")
    with at("decks"):
        for name in names:
            if name not in drafts:
                raise InputError(f"no deck is named {quoted(name)}; {suggestion(name, drafts)}")
        if not names or len(set(names)) < len(names):
            raise InputError("list each of the book's decks once")
    return [drafts[name] for name in names]
