"""A deck: puzzles with their answers, grades and hints; its file; and the edits that shape it."""

from loopdeck.deck.contents import Deck
from loopdeck.deck.entry import Entry, Grade, Hints
from loopdeck.deck.file import load_deck, parse_json, read_deck
from loopdeck.deck.stored import MAX_ID, MAX_PUZZLES, MAX_TITLE, checked_id, checked_line
