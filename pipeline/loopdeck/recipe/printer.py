"""Sizes of page, and what Amazon KDP prints, as published guides give it. Lengths are in points."""

import re
from typing import Literal, NamedTuple

from loopdeck.errors import InputError, quoted

INCH = 72
MM = INCH / 25.4
Stock = Literal["white", "cream"]

#: No volume is longer, whoever prints it.
MOST_PAGES = 828
#: The least inside margin, for books of up to so many pages.
GUTTERS = {150: 0.375 * INCH, 300: 0.5 * INCH, 500: 0.625 * INCH, MOST_PAGES: 0.875 * INCH}
KDP_TRIMS = "4 to 8.5 in wide, and 6 to 11.69 in high"

BLEED = 0.125 * INCH
#: How far a cover's text and barcode keep from the trim, and its spine's text from each fold.
SAFE, FOLD = 0.25 * INCH, 0.0625 * INCH
BARCODE = 2 * INCH, 1.2 * INCH
LEAST_DPI = 300
_LEAF = {"white": 0.002252 * INCH, "cream": 0.0025 * INCH}  # what each page adds to the spine

_UNITS = {"in": INCH, "inch": INCH, "inches": INCH, '"': INCH, "″": INCH, "”": INCH, "mm": MM, "cm": 10 * MM}
_NAMED_TRIMS = {
    "a4": "210x297mm",
    "a5": "148x210mm",
    "a6": "105x148mm",
    "b5": "176x250mm",
    "letter": "8.5x11in",
}
_SIDES = 100, 500  # mm


class Trim(NamedTuple):
    width: float
    height: float

    @property
    def inches(self) -> tuple[float, float]:
        """Rounded as the printer's figures are, so that A4 is 8.27 by 11.69."""
        return round(self.width / INCH, 2), round(self.height / INCH, 2)

    @property
    def suits_kdp(self) -> bool:
        width, height = self.inches
        return 4 <= width <= 8.5 and 6 <= height <= 11.69

    def most_pages(self, stock: Stock) -> int:
        """At KDP. A trim that it does not list is held to the limit of the listed ones that are as wide."""
        width, height = self.inches
        if width >= 8.5:
            white, cream = 590, 550
        elif width >= 8.25:
            white, cream = (780, 730) if height > 8.25 else (800, 750)
        else:
            white, cream = MOST_PAGES, 776
        return white if stock == "white" else cream


def spine_width(pages: int, stock: Stock) -> float:
    return pages * _LEAF[stock]


def read_trim(text: str) -> Trim:
    plain = "".join(text.lower().replace(",", ".").split())
    side, unit = r"([0-9]+(?:\.[0-9]+)?)", "|".join(_UNITS)
    match = re.fullmatch(rf"{side}({unit})?(?:[x×*]|by){side}({unit})", _NAMED_TRIMS.get(plain, plain))
    if not match:
        raise InputError(
            f"trim cannot be {quoted(text)}; give the width, the height and a unit, such as "
            f'"6x9in" or "148x210mm", or one of {", ".join(_NAMED_TRIMS)}'
        )
    width, height = float(match[1]) * _UNITS[match[2] or match[4]], float(match[3]) * _UNITS[match[4]]
    if not all(_SIDES[0] <= round(length / MM, 2) <= _SIDES[1] for length in (width, height)):
        raise InputError(f"trim cannot be {quoted(text)}; each side is from {_SIDES[0]} to {_SIDES[1]} mm")
    return Trim(round(width, 2), round(height, 2))
