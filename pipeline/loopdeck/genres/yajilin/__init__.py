"""Yajilin: a loop through every cell that is neither a clue nor shaded. Arrows count the shaded cells."""

from loopdeck.genres.genre import Genre
from loopdeck.genres.yajilin.arrows import ARROW, YajilinRules
from loopdeck.genres.yajilin.presentation import YajilinPresentation
from loopdeck.genres.yajilin.puzzlink import YajilinLink

GENRE = Genre("YA", "puzzle", YajilinRules(), YajilinPresentation(), YajilinLink(ARROW), grader=4)
