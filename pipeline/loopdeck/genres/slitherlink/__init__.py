"""Slitherlink: a loop along the edges of numbered cells."""

from loopdeck.genres.genre import Genre, Tatham
from loopdeck.genres.slitherlink.numbers import NUMBERS, SlitherRules
from loopdeck.genres.slitherlink.presentation import SlitherPresentation
from loopdeck.genres.slitherlink.puzzlink import SlitherLink

GENRE = Genre(
    "SL",
    "puzzle",
    SlitherRules(),
    SlitherPresentation(),
    SlitherLink(NUMBERS),
    Tatham("Loopy", "t0", 3),
    grader=4,
)
