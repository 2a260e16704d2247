"""Round Trip, a genre by Craig Kasper."""

from loopdeck.genres.clues import JOINT_COLUMNS
from loopdeck.genres.genre import Genre
from loopdeck.genres.round_trip.presentation import TripPresentation
from loopdeck.genres.round_trip.puzzlink import TripLink
from loopdeck.genres.round_trip.rules import RULES

GENRE = Genre("RT", "chart", RULES, TripPresentation(), TripLink(), columns=JOINT_COLUMNS)
