"""Sizes of page, and what each printer asks for, as its own guides give it. Lengths are in points."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from loopdeck.errors import InputError, quoted

INCH = 72
MM = INCH / 25.4
Stock = Literal["white", "cream"]
PrinterName = Literal["any", "kdp", "lulu"]

#: The least inside margin, for books of up to so many pages. These are KDP's, and suit the others.
GUTTERS = {300: 0.5 * INCH, 500: 0.625 * INCH, 828: 0.875 * INCH}
KDP_TRIMS = "4 to 8.5 in wide, and 6 to 11.69 in high"

BLEED = 0.125 * INCH
#: How far a spine's text keeps from each fold, and the barcode's box from the spine and the trim.
FOLD, BARCODE_INSET = 0.0625 * INCH, 0.25 * INCH
BARCODE = 2 * INCH, 1.2 * INCH
LEAST_DPI, LEAST_TYPE = 300, 7


class Printer(NamedTuple):
    title: str
    least_pages: int
    most_pages: int
    #: How far all ink keeps from the trim.
    safe: float
    #: What each page adds to the spine, and what the binding does.
    leaf: Mapping[Stock, float]
    binding: float = 0

    def spine(self, pages: int, stock: Stock) -> float:
        return pages * self.leaf[stock] + self.binding


KDP = Printer("KDP", 24, 828, 0.25 * INCH, {"white": 0.002252 * INCH, "cream": 0.0025 * INCH})
LULU = Printer("Lulu", 32, 800, 0.5 * INCH, {"white": INCH / 444, "cream": INCH / 444}, 0.06 * INCH)
#: The strictest of each limit. No spine suits every printer, so this one is only an estimate.
ANY = Printer("a printer", 32, 800, 0.5 * INCH, KDP.leaf)
PRINTERS: dict[PrinterName, Printer] = {"any": ANY, "kdp": KDP, "lulu": LULU}

_UNITS = {"in": INCH, "inch": INCH, "inches": INCH, '"': INCH, "″": INCH, "”": INCH, "mm": MM, "cm": 10 * MM}
_NUMBER, _UNIT = r"([0-9]*\.?[0-9]+)", "|".join(_UNITS)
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
            white, cream = KDP.most_pages, 776
        return white if stock == "white" else cream


def read_length(text: str) -> float | None:
    """Such as "12.5 mm"; None if it is no length."""
    match = re.fullmatch(f"{_NUMBER}({_UNIT})", _plain(text))
    return float(match[1]) * _UNITS[match[2]] if match else None


def _plain(text: str) -> str:
    return "".join(text.lower().replace(",", ".").split())


def read_trim(text: str) -> Trim:
    plain = _plain(text)
    match = re.fullmatch(
        rf"{_NUMBER}({_UNIT})?(?:[x×*]|by){_NUMBER}({_UNIT})", _NAMED_TRIMS.get(plain, plain)
    )
    if not match:
        raise InputError(
            f"trim cannot be {quoted(text)}; give the width, the height and a unit, such as "
            f'"6x9in" or "148x210mm", or one of {", ".join(_NAMED_TRIMS)}'
        )
    width, height = float(match[1]) * _UNITS[match[2] or match[4]], float(match[3]) * _UNITS[match[4]]
    if not all(_SIDES[0] <= round(length / MM, 2) <= _SIDES[1] for length in (width, height)):
        raise InputError(f"trim cannot be {quoted(text)}; each side is from {_SIDES[0]} to {_SIDES[1]} mm")
    return Trim(round(width, 2), round(height, 2))
