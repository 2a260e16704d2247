"""Round Trip, a genre by Craig Kasper."""

from loopdeck.genres.genre import Genre
from loopdeck.genres.round_trip.presentation import TripPresentation
from loopdeck.genres.round_trip.puzzlink import TripLink
from loopdeck.genres.round_trip.sections import TripRules

GENRE = Genre("RT", "chart", TripRules(), TripPresentation(), TripLink())
