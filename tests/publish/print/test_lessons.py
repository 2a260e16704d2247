"""What a book teaches, against the steps that `explain` gives."""

import re

import pytest
from paper import few, made, small_deck

import loopdeck
from loopdeck.deck import Deck, Entry
from loopdeck.edition.study import explanations, full_trace
from loopdeck.genres import GENRES
from loopdeck.model.canon import family
from loopdeck.publish.print.book.lessons import illustrations
from loopdeck.recipe.sentences import stock_words, technique_key
from loopdeck.workers.context import Context

pytestmark = pytest.mark.usefixtures("cli")  # for its empty folder


def solver(entries):
    return explanations(Context(), entries)


@pytest.mark.parametrize("genre", ["round-trip", "borderless-walk"])
def test_a_chapter_teaches_what_it_is_the_first_to_need(genre):
    levels = ("easy", "medium", "hard", "expert")
    book = made(few(genre, *levels), 'lessons = true\nchapters = "level"\nhints = false')
    words, taught = stock_words(GENRES[genre]), set()
    titles = {t.name: words[technique_key(t.name, "name")] for t in GENRES[genre].techniques}
    for level, board in zip(levels, loopdeck.load("deck.json"), strict=True):
        steps = board.explain()["steps"]
        while not steps[-1]["on"]:
            steps.pop()
        moves = [move for step in steps for case in step["cases"] for move in case["moves"]]
        needed = {each["technique"] for each in steps + moves} - {"givens"}
        text = book.words(level.title())
        shown = {name for name, title in titles.items() if f" {title}. " in text}
        assert shown == needed - taught
        assert len(book.boards(level.title())) > len(shown) > 0
        taught |= shown
    assert "New in this chapter" not in made(few(genre), "hints = false").words()


@pytest.mark.parametrize("genre", GENRES.values(), ids=GENRES)
def test_no_lesson_is_on_a_board_of_the_book(genre):
    def loops(shown):
        return {family(each.puzzle.grid, full_trace(each.puzzle).loop) for each in shown}

    first = illustrations(Deck(genre, "", ()), solver)
    name, taken = next(reversed(first.items()))
    assert taken.explanation.steps[taken.step].technique == name
    deck = Deck(genre, "", (Entry("X", taken.puzzle, full_trace(taken.puzzle).loop),))
    second = illustrations(deck, solver)
    assert second
    assert loops([taken]).isdisjoint(loops(second.values()))


def test_the_rules_mention_given_links_only_if_a_puzzle_has_one():
    puzzles = small_deck()["puzzles"]
    for given in (True, False):
        puzzle = next(p for p in puzzles if bool(p["clues"].get("fixed")) == given)
        book = made(small_deck(puzzles=[puzzle]), "hints = false")
        assert bool(re.search("given links", book.words("How to play"))) == given
