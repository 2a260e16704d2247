"""An edition's folder, and the jobs that fill it. They are the commands' own."""

import io
import json
import re
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from loopdeck.desk.deck_file import NEW_BOARD, DeckFile, deck_named
from loopdeck.desk.edition.making import Making
from loopdeck.desk.edition.outline import Checked, checked_recipe, located, outline
from loopdeck.desk.edition.recipe_file import RECIPE, RecipeFile
from loopdeck.desk.edition.tables import Table
from loopdeck.desk.wording import page_words
from loopdeck.edition.render import ExportOptions
from loopdeck.errors import InputError, LoopdeckError, Refused, at, quoted
from loopdeck.files import history
from loopdeck.files.writing import current, write_files
from loopdeck.jobs.build import Remake, build, deck_path, would_lose_work
from loopdeck.jobs.export import export
from loopdeck.publish.daily.record import record_beside

_PICTURES = (".png", ".jpg", ".jpeg", ".tif", ".tiff")
#: What the jobs say about files and counts, which the page hands over or shows.
_NEEDLESS = re.compile(
    r"^(Keeping the puzzles|It lacks|For the printer|The site in).*| Keep .*\.days\.csv\.$"
)


class Dated(Struct):
    """A daily site or its panels, each of which goes in a folder of that name."""

    form: Literal["daily", "panels"]
    decks: list[str]
    start: str = ""
    until: str = ""
    url: str = ""
    width: str = ""


class Edition:
    def __init__(self, folder: Path) -> None:
        self.folder, self.recipe, self.making = folder, RecipeFile(folder), Making()
        self._decks: dict[str, DeckFile] = {}
        #: It is there while a build runs, so that the next desk can tell that one was cut short.
        self._unfinished = history.folder_of(self.recipe.path) / "making.json"

    def deck(self, name: str) -> DeckFile:
        if name not in self._decks:
            path = deck_named(self.folder, deck_path(Path(), name).as_posix())
            if not path.is_file():
                raise InputError(f"no deck named {quoted(name)} has been made")
            self._decks[name] = DeckFile(path, name=name)
        return self._decks[name]

    def checked(self, text: str | None = None) -> Checked:
        text = self.recipe.read().text if text is None else text
        with at(RECIPE):
            return checked_recipe(text, self.folder)

    def state(self) -> Table:
        news = self.making.news  # first, or a job could end between its decks being read and this
        shown = self.recipe.read()
        found = self.checked(shown.text)
        state = outline(found, self.folder)
        is_current = all(deck["made"] and deck["made"]["isCurrent"] for deck in state["decks"])
        return state | {
            "version": shown.version,
            "isSaved": shown.is_saved,
            "isBuilt": bool(found.recipes and shown.is_saved and is_current and not self._is_building(news)),
            "hasSetAside": bool(self.recipe.set_aside()),
            "making": self._worded(news, found.data),
            "dated": {form: self._last_asked(form) for form in ("daily", "panels")},
        }

    @staticmethod
    def _is_building(news: Table) -> bool:
        return bool(news["isBusy"] and news["what"] == "build")

    def plain(self, message: str) -> str:
        """With files named from the folder."""
        return message.replace(f"{self.recipe.path}: ", "").replace(str(self.folder / "_")[:-1], "")

    def _worded(self, news: Table, data: Table) -> Table:
        said = (note for note in news["notes"] if news["isBusy"] or not note.startswith("Compiling"))
        notes = [page_words(self.plain(words)) for note in said if (words := _NEEDLESS.sub("", note))]
        refusal = "error" in news and located(
            self.plain(news["error"]), data if news["what"] == "build" else {}
        )
        return news | {"notes": notes, "refusal": refusal}

    def make(self, version: str, by_deck: Mapping[str, Remake]) -> list[str]:
        """Save the recipe and build it; or give the decks that must be asked about first."""
        found = self.checked()
        if found.refusal or not found.recipes:
            raise Refused("mend what is marked first" if found.refusal else "add a deck first")
        if self.making.news["isBusy"]:
            raise Refused("the desk is still making something; wait for it, or press Stop")
        if at_risk := [name for name in self._at_risk(found) if name not in by_deck]:
            return at_risk
        self._check_within(self.recipe.path, self.folder / "reports")
        self._check_within(*(deck_path(self.folder, recipe.name) for recipe in found.recipes))
        self.recipe.save(version)
        decks = {name: history.fingerprint(current(deck_path(self.folder, name))) for name in by_deck}
        record = {"version": version, "by_deck": dict(by_deck), "decks": decks}
        write_files({self._unfinished: json.dumps(record).encode()}, history=False)
        job = partial(build, self.recipe.path, self.folder, None, False, by_deck=dict(by_deck))
        self.making.start("build", job, partial(self._unfinished.unlink, missing_ok=True))
        return []

    def _at_risk(self, found: Checked) -> list[str]:
        """The decks that a build would start again, though they are edited or in use."""
        decks = outline(found, self.folder)["decks"]
        remade = {deck["name"] for deck in decks if deck["made"] and not deck["made"]["hasPuzzles"]}
        return [
            each.name
            for each in found.recipes
            if would_lose_work(each, self.folder) or (each.name in remade and self._is_in_use(each.name))
        ]

    def _is_in_use(self, name: str) -> bool:
        """Whether a daily has dealt from a deck, or one of its puzzles has a draft."""
        deck = self.deck(name)
        return record_beside(deck.path).exists() or any(board != NEW_BOARD for board in deck.drafts())

    def resume(self) -> None:
        """Carry on with a build that the last desk was closed in, if all is still as it was then."""
        record = current(self._unfinished)
        self._unfinished.unlink(missing_ok=True)
        with suppress(LoopdeckError, ValueError, KeyError):
            then = json.loads(record or "")
            now = {name: history.fingerprint(current(deck_path(self.folder, name))) for name in then["decks"]}
            if now == then["decks"]:
                self.make(then["version"], then["by_deck"])

    def stop(self) -> None:
        self.making.stop()
        self._unfinished.unlink(missing_ok=True)

    def export(self, asked: Dated) -> None:
        if not asked.decks:
            raise InputError("tick at least one deck")
        output, paths = self.folder / asked.form, [self.deck(name).path for name in asked.decks]
        self._check_within(output)
        options = ExportOptions(start=asked.start, until=asked.until, url=asked.url, width=asked.width)
        self.making.start(asked.form, partial(export, paths, asked.form, output, options=options))
        write_files({self._asked_file(asked.form): msgspec.json.encode(asked)}, history=False)

    def _asked_file(self, form: str) -> Path:
        return self._unfinished.with_name(f"{form}.json")

    def _last_asked(self, form: str) -> Table:
        """A recipe has no place for these dates, but nobody should have to remember them."""
        asked = {}
        with suppress(ValueError):
            asked = msgspec.structs.asdict(
                msgspec.json.decode(current(self._asked_file(form)) or b"", type=Dated)
            )
        return asked

    def zipped(self, form: str) -> bytes:
        with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for path in sorted((self.folder / form).glob("[!.]*")):
                archive.write(path, path.name)
        return content.getvalue()

    def keep_picture(self, name: str, content: bytes) -> str:
        """For the cover. Gives its file's name, which is that of no other picture."""
        if (suffix := Path(name).suffix.lower()) not in _PICTURES:
            raise InputError(f"{quoted(name)} is not a PNG, a JPEG or a TIFF")
        self._check_within(path := self.folder / f"cover-{history.fingerprint(content)}{suffix}")
        write_files({path: content})
        return path.name

    def _check_within(self, *paths: Path) -> None:
        for path in paths:
            if not path.resolve().is_relative_to(self.folder):
                raise InputError(f"{path.relative_to(self.folder)} leads out of the desk's folder")
