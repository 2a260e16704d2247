"""Borderless Walk: a cooperative pencil game on a torus."""

from loopdeck.genres.borderless_walk.presentation import WalkPresentation
from loopdeck.genres.borderless_walk.rules import WalkRules
from loopdeck.genres.borderless_walk.sampler import WalkSampler
from loopdeck.genres.borderless_walk.techniques import TECHNIQUES
from loopdeck.genres.genre import Genre

GENRE = Genre("BW", "card", WalkRules(), TECHNIQUES, WalkSampler(), WalkPresentation())
