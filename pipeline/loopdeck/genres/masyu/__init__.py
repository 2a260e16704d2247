"""Masyu: a loop through black and white pearls."""

from loopdeck.genres.genre import Genre, Tatham
from loopdeck.genres.masyu.pearls import PEARL, MasyuRules
from loopdeck.genres.masyu.presentation import MasyuPresentation
from loopdeck.genres.masyu.puzzlink import MasyuLink

GENRE = Genre(
    "MA", "puzzle", MasyuRules(), MasyuPresentation(), MasyuLink(PEARL), Tatham("Pearl", "", 5), grader=4
)
