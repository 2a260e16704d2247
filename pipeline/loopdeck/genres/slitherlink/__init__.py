"""Slitherlink: a loop along the edges of numbered cells."""

from loopdeck.genres.genre import Genre, Tatham
from loopdeck.genres.slitherlink.numbers import NUMBERS
from loopdeck.genres.slitherlink.presentation import SlitherPresentation
from loopdeck.genres.slitherlink.puzzlink import SlitherLink
from loopdeck.genres.slitherlink.rules import RULES

GENRE = Genre("SL", "puzzle", RULES, SlitherPresentation(), SlitherLink(NUMBERS), Tatham("Loopy", "t0", 3))
