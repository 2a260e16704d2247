"""The days file beside each deck: what its sites and its panels have had on each date.

It is how they agree, though they are written to different folders, weeks apart. It stands beside the deck,
and not in the hidden history, so that it travels with the deck to a build job. Each deck of a daily has all
its days, so that decks may come and go.
"""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path

from loopdeck.errors import InputError, at, quoted
from loopdeck.files.writing import as_private_as, current
from loopdeck.formats import table
from loopdeck.publish.daily.schedule import COLUMNS, SCHEDULE, Cell, Schedule, read_cell, read_rows, row_of
from loopdeck.words import listed

#: Where a day has gone out: in panels, or else on the site with this schedule file.
Outlet = Path | None
PANELS: Outlet = None
_COLUMNS = (*COLUMNS, "where")


def record_beside(deck_file: Path) -> Path:
    return (deck_file.resolve() if deck_file.is_symlink() else deck_file).with_suffix(".days.csv")


class Record:
    def __init__(self, deck_files: Sequence[Path]) -> None:
        self._deck_files = deck_files
        #: The files, as they were found.
        self.found = {path: current(path) for path in map(record_beside, deck_files)}
        #: Of the sites, the one that was exported last comes last.
        self.outlets: dict[Outlet, Schedule] = {}
        for path in filter(self.found.get, self.found):
            with at(str(path)):
                self._read(path)

    def _read(self, path: Path) -> None:
        for number, row in read_rows(path, _COLUMNS):
            with at(f"line {number}"):
                day, entry, cell = read_cell(row.get("puzzle", ""))
                outlet = _outlet(row.get("where", ""), path.parent)
            schedule = self.outlets.setdefault(outlet, Schedule())
            if schedule.days.setdefault(day, entry).puzzle != entry.puzzle:
                raise InputError(
                    f"line {number}: {self.names} differ on {day}, as the decks have gone out apart. "
                    "Delete the file that is not of this daily"
                )
            schedule.cells[day] = cell

    @property
    def names(self) -> str:
        return listed(map(str, self.found))

    def of(self, outlet: Outlet) -> Schedule:
        return self.outlets.get(outlet and outlet.resolve(), Schedule())

    def sites(self) -> dict[Path, Schedule]:
        """Those that are still there. Failing that the last one, which may have moved."""
        every = [(outlet, schedule) for outlet, schedule in self.outlets.items() if outlet]
        return dict([site for site in every if site[0].exists()] or every[-1:])

    def files_with(self, outlet: Outlet, cells: Mapping[date, Cell]) -> dict[Path, bytes | None]:
        """Once these are all the days of one outlet."""
        outlet = outlet and outlet.resolve()
        # Panels come first, so that Git can merge an editor's new panels with a nightly job's new days.
        outlets: dict[Outlet, Mapping[date, Cell]] = {PANELS: {}}
        outlets |= {other: each.cells for other, each in self.outlets.items() if other != outlet}
        outlets[outlet] = cells
        files: dict[Path, bytes | None] = {}
        for path in self.found:
            rows = [
                (*row_of(days[day]), _named(where, path.parent))
                for where, days in outlets.items()
                for day in sorted(days)
            ]
            files[path] = table.write([_COLUMNS, *rows]).encode()
        return as_private_as(self._deck_files, files)  # they show puzzles before their days


def _outlet(where: str, folder: Path) -> Outlet:
    if where.casefold() == "panels":
        return PANELS
    if Path(where).name != SCHEDULE:
        raise InputError(f"where cannot be {quoted(where)}; expected panels, or the path of a {SCHEDULE}")
    return (folder / where).resolve()


def _named(outlet: Outlet, folder: Path) -> str:
    """A site is found from the deck's folder, so that a checkout may be anywhere."""
    if not outlet:
        return "panels"
    with suppress(ValueError):  # it is on another drive
        outlet = Path(os.path.relpath(outlet, folder.resolve()))
    return outlet.as_posix()
