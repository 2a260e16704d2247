"""What a book teaches, against the steps that `explain` gives."""

import re

import pytest
from paper import few, made, small_deck

import loopdeck
from loopdeck.deck import Deck, Entry
from loopdeck.deduce.techniques.technique import Lookahead
from loopdeck.edition.study import explanations, full_trace
from loopdeck.genres import GENRES
from loopdeck.model.canon import family
from loopdeck.publish.print.book.lessons import illustrations, syllabus
from loopdeck.recipe.sentences import stock_words, technique_key
from loopdeck.workers.context import Context

pytestmark = pytest.mark.usefixtures("cli")  # for its empty folder


def solver(entries):
    return explanations(Context(), entries)


@pytest.mark.slow
@pytest.mark.parametrize("genre", ["round-trip", "borderless-walk"])
def test_a_lesson_comes_just_before_the_first_puzzle_that_needs_it(genre):
    book = made(
        few(genre, "easy", "medium", "hard", "expert"), "lessons = true\nhints = false\nchapters = 'none'"
    )
    words, taught, early = stock_words(GENRES[genre]), [], set()
    techniques = {words[technique_key(t.name, "name")]: t for t in GENRES[genre].techniques}
    before = re.split(r"P\d\d", book.words("The puzzles"))
    for text, board in zip(before[:-1], loopdeck.load("deck.json"), strict=True):
        steps = board.explain()["steps"]
        while not steps[-1]["on"]:
            steps.pop()
        moves = [move for step in steps for case in step["cases"] for move in case["moves"]]
        needed = {each["technique"] for each in steps + moves} - {"givens"}
        shown = [techniques[title] for title in re.findall(f"TECHNIQUE ({'|'.join(techniques)}) ", text)]
        assert [each.level for each in shown] == sorted(each.level for each in shown)
        assert all(each.name in needed or isinstance(each, Lookahead) for each in shown)
        taught += [each.name for each in shown]
        early = (early | {each.name for each in shown}) - needed
        assert needed <= set(taught)
    assert not early
    assert len(book.boards("The puzzles")) > len(taught) == len(set(taught)) > 4
    assert "TECHNIQUE" not in made(few(genre), "hints = false").words()


def test_a_short_trial_is_taught_before_a_long_one():
    techniques = GENRES["round-trip"].techniques
    needs = [{"long-split", "cell-rule"}, {"overlap"}, {"short-split", "cell-rule"}]
    assert [*syllabus(techniques, needs)] == [["cell-rule", "short-split", "long-split"], ["overlap"], []]


@pytest.mark.parametrize("genre", GENRES.values(), ids=GENRES)
def test_no_lesson_is_on_a_board_of_the_book(genre):
    def loops(shown):
        return {family(each.puzzle.grid, full_trace(each.puzzle).loop) for each in shown}

    first = illustrations(Deck(genre, "", ()), None, solver)
    name, taken = next(reversed(first.items()))
    assert taken.explanation.steps[taken.step].technique == name
    deck = Deck(genre, "", (Entry("X", taken.puzzle, full_trace(taken.puzzle).loop),))
    second = illustrations(deck, None, solver)
    assert second
    assert loops([taken]).isdisjoint(loops(second.values()))


def test_the_rules_mention_given_links_only_if_a_puzzle_has_one():
    puzzles = small_deck()["puzzles"]
    for given in (True, False):
        puzzle = next(p for p in puzzles if bool(p["clues"].get("fixed")) == given)
        book = made(small_deck(puzzles=[puzzle]), "hints = false")
        assert bool(re.search("given links", book.words("How to play"))) == given
