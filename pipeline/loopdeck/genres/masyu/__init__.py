"""Masyu: a loop through black and white pearls."""

from loopdeck.genres.genre import Genre, Tatham
from loopdeck.genres.masyu.pearls import PEARL
from loopdeck.genres.masyu.presentation import MasyuPresentation
from loopdeck.genres.masyu.puzzlink import MasyuLink
from loopdeck.genres.masyu.rules import RULES

GENRE = Genre("MA", "puzzle", RULES, MasyuPresentation(), MasyuLink(PEARL), Tatham("Pearl", "", 5))
