"""Which characters the fonts can print, and how much room they take."""

import math
import os
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fontTools.ttLib import TTFont, TTLibError

from loopdeck.errors import InputError, quoted, warn

_EXTRA_FONTS = "LOOPDECK_FONTS"
_SUFFIXES = (".otf", ".ttf", ".ttc")
_RAGGED = 1.1  # what breaking at spaces adds to the length of a text


def font_folders() -> list[Path]:
    inter, extra = Path(__file__).parents[1] / "fonts", os.environ.get(_EXTRA_FONTS)
    return [inter, Path(extra)] if extra else [inter]


class _Font(NamedTuple):
    path: Path
    #: Of each character that it has, in ems.
    widths: dict[str, float]
    variable: bool


class Typeface:
    """A publisher's own font files, and the fonts that stand behind them."""

    def __init__(self, own: Sequence[Path] = ()) -> None:
        behind = [path for folder in font_folders() for path in sorted(folder.rglob("*"))]
        fonts = [*own, *(path for path in behind if path.suffix.lower() in _SUFFIXES)]
        self._fonts = [*map(_font, fonts)]

    def check(self, texts: Iterable[str]) -> None:
        """Refuse text that would print as empty boxes."""
        for text in texts:
            for character in sorted(set(unicodedata.normalize("NFC", text)) - set("\n\r\t")):
                named = f"{quoted(text)} has the character {character!r} (U+{ord(character):04X})"
                if unicodedata.category(character) in ("Cc", "Co"):
                    raise InputError(f"{named}, which cannot be printed")
                if not any(character in font.widths for font in self._fonts):
                    raise InputError(
                        f"{named}, which the print font lacks; "
                        f"set {_EXTRA_FONTS} to a folder with a font that has it"
                    )

    def warn_of_variable_fonts(self) -> None:
        """Their outlines overlap, and go into a PDF as they are."""
        for font in self._fonts:
            if font.variable:
                warn(f"{font.path} is a variable font, which a press may misprint; use its static files")

    def width(self, text: str, size: float) -> float:
        """At most this, in any of the fonts."""
        return size * sum(max(font.widths.get(character, 0) for font in self._fonts) for character in text)

    def lines(self, text: str, size: float, room: float) -> int:
        return sum(lines(self.width(part, size), room) for part in text.splitlines())


def lines(width: float, room: float) -> int:
    return 1 if width <= room else math.ceil(_RAGGED * width / room)


def _font(font: Path) -> _Font:
    if font.suffix.lower() not in _SUFFIXES:
        raise InputError(f"{font}: not a font file; expected one that ends in {', '.join(_SUFFIXES)}")
    try:
        return _read_font(font, font.stat().st_mtime_ns)
    except OSError as error:
        raise InputError(f"{font}: {error.strerror}") from None
    except (TTLibError, KeyError) as error:
        raise InputError(f"{font}: not a usable font ({error})") from None


@cache
def _read_font(font: Path, _changed: int) -> _Font:
    with font.open("rb") as stream, TTFont(stream, fontNumber=0, lazy=True) as file:
        em, metrics = file["head"].unitsPerEm, file["hmtx"]
        widths = {chr(code): metrics[glyph][0] / em for code, glyph in (file.getBestCmap() or {}).items()}
        return _Font(font, widths, variable="fvar" in file)
