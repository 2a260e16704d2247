"""Borderless Walk: a cooperative pencil game on a torus."""

from loopdeck.genres.borderless_walk.presentation import WalkPresentation
from loopdeck.genres.borderless_walk.rules import WalkRules
from loopdeck.genres.genre import Genre

GENRE = Genre("BW", "card", WalkRules(), WalkPresentation())
