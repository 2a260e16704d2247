"""The only importer of typst. Text goes in as JSON data, never as markup."""

import json
import os
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from fontTools.ttLib import TTFont, TTLibError

from loopdeck.errors import InputError, LoopdeckError, quoted

_HERE = Path(__file__).parent
_EXTRA_FONTS = "LOOPDECK_FONTS"


def _font_folders() -> list[Path]:
    extra = os.environ.get(_EXTRA_FONTS)
    return [_HERE / "fonts", Path(extra)] if extra else [_HERE / "fonts"]


@cache
def _characters(font: Path) -> frozenset[int]:
    try:
        with TTFont(font, fontNumber=0, lazy=True) as file:
            return frozenset(file.getBestCmap() or ())
    except (OSError, TTLibError) as error:
        raise InputError(f"{font}: not a usable font ({error})") from None


def check_glyphs(texts: Iterable[str]) -> None:
    """Refuse text that would print as empty boxes."""
    fonts = [
        path
        for folder in _font_folders()
        for path in folder.rglob("*")
        if path.suffix.lower() in (".otf", ".ttf", ".ttc")
    ]
    for text in texts:
        for character in "" if text.isascii() else unicodedata.normalize("NFC", text):
            if character > "~" and not any(ord(character) in _characters(font) for font in fonts):
                raise InputError(
                    f"{quoted(text)} has the character {character!r} (U+{ord(character):04X}), "
                    "which the print font "
                    f"lacks; set {_EXTRA_FONTS} to a folder with a font that has it"
                )


@cache
def _fonts(folders: tuple[Path, ...]) -> Any:
    import typst

    return typst.Fonts(
        include_system_fonts=False, include_embedded_fonts=False, font_paths=[*map(str, folders)]
    )


def typeset(template: str, data: Any, form: str = "pdf", ppi: float | None = None) -> Any:
    """A PDF's bytes, or a PNG for each page."""
    import typst

    compile_: Any = typst.compile
    try:
        return compile_(
            str(_HERE / "templates" / template),
            font_paths=_fonts(tuple(_font_folders())),
            format=form,
            ppi=ppi,
            sys_inputs={"data": json.dumps(data)},
        )
    except typst.TypstError as error:
        raise LoopdeckError(f"the pages could not be typeset: {error}") from None
