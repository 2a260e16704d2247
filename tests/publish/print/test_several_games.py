"""A book of several decks, and its back matter."""

import re
import tomllib
from pathlib import Path

import pytest
from paper import Printed, few, made, saved, squeezed, unwrapped

import loopdeck
from loopdeck.deck import load_deck
from loopdeck.publish.print.book.chapters import chapters
from loopdeck.publish.print.book.volume import together
from loopdeck.recipe.book import read_book
from support import BORDERLESS_WALK, ROOT, ROUND_TRIP

pytestmark = pytest.mark.usefixtures("cli")  # for its empty folder

RECIPE = """
seed = 1
[book]
decks = ["cards", "charts"]
hints = false
[book.cover]
[[deck]]
genre = "round-trip"
name = "charts"
[[deck.shelf]]
size = "4x4"
count = 2
[[deck]]
genre = "borderless-walk"
name = "cards"
[[deck.shelf]]
count = 1
"""


def both():
    return [few(genre, "medium", "hard", title="") for genre in ("round-trip", "borderless-walk")]


def test_each_game_has_its_rules_and_all_share_the_numbers_hints_and_answers():
    decks = both()
    book = made(decks, 'chapters = "none"\n[[back]]\ntitle = "Also"\ntext = "One.\\n\\nTwo."')
    assert [*book.bookmarks][1:9] == [
        "How to play Round Trip",
        "Round Trip: The puzzles",
        "How to play Borderless Walk",
        "Borderless Walk: The puzzles",
        *("Hints", "More help", "Answers", "Also"),
    ]
    assert book.words().startswith("Round Trip & Borderless Walk")
    assert re.search("Craig Kasper.*Every puzzle in this book", book.texts[2], re.S)
    assert re.search("nearest horizontal.*A worked example", book.words("How to play Round Trip"))
    assert re.search("row wraps.*A worked example", book.words("How to play Borderless Walk"))
    assert re.findall(r"Puzzles \d to \d", book.words("Contents")) == ["Puzzles 1 to 2", "Puzzles 3 to 4"]
    assert book.words("Also").startswith("Also One. Two.")
    for title in ("Hints", "More help", "Answers"):
        assert re.findall(r"(\d)\s+Puzzle p\.", book.words(title)) == [*"1234"]
    puzzles = [puzzle for deck in decks for puzzle in deck["puzzles"]]
    for puzzle, board in zip(puzzles, book.boards("Answers"), strict=True):
        assert book.links(*board, puzzle) == unwrapped(puzzle["solution"])


def test_a_chapter_takes_one_game_or_names_each_puzzles():
    keys = 'hints = false\n[[chapter]]\ntitle = "A"\ngenre = "BW"\nlevel = "hard"\n[[chapter]]\ntitle = "B"'
    book = made(both(), keys)
    assert [*book.bookmarks][1:5] == ["How to play Borderless Walk", "A", "How to play Round Trip", "B"]
    assert re.findall("Round Trip|Borderless Walk", book.words("A")) == []
    assert re.findall(r"\d (Round|Borderless)", book.words("B"))[:3] == ["Round", "Round", "Borderless"]


@pytest.mark.parametrize(
    ("key", "left"),
    [('genre = "RT"', "2 cards"), ('genre = "BW"', "2 charts"), ('level = "hard"', "2 puzzles")],
)
def test_what_no_chapter_takes_is_called_by_its_own_noun(key, left):
    whole = together([load_deck(Path(saved(deck, "d.json"))) for deck in both()])
    book = read_book(tomllib.loads(f"[[chapter]]\n{key}"), [ROUND_TRIP, BORDERLESS_WALK], Path())
    with pytest.warns(loopdeck.LoopdeckWarning, match=f"no chapter takes {left},"):
        chapters(whole, book, lambda key: key, solver=None)


def test_two_decks_of_one_game_share_its_rules_and_may_not_share_what_the_book_uses():
    first, second = few("round-trip", "medium", title="One"), few("round-trip", "hard", title="Two")
    second["puzzles"][0]["id"] = first["puzzles"][0]["id"]
    book = made([first, second], "hints = false")
    assert [*book.bookmarks][1:4] == ["How to play", "One: The puzzles", "Two: The puzzles"]
    book = made([first, second | {"title": "One"}], 'hints = false\nchapters = "none"')
    assert [*book.bookmarks][1:4] == ["How to play", "The puzzles", "Answers"]
    for keys in ('labels = "ids"', '[[chapter]]\npuzzles = ["P01"]'):
        with pytest.raises(loopdeck.InputError, match="two decks have the ID 'P01'"):
            made([first, second], keys)
    with pytest.warns(loopdeck.LoopdeckWarning, match="puzzles 1 and 2 of the book have the same answer"):
        made([first, first], "hints = false")


def test_every_deck_is_verified_and_only_a_book_takes_several(cli):
    decks = both()
    decks[1]["puzzles"][0]["clues"]["fixed"] = []
    paths = [saved(deck, f"{n}.json") for n, deck in enumerate(decks)]
    assert "1.json" in cli("export", *paths, "--format", "book", "-o", "b.pdf", expect=1).err
    assert "one deck" in cli("export", *paths, "--format", "atlas", "-o", "a.html", expect=2).err
    assert "overwrite" in cli("export", *paths, "--format", "book", "-o", "1.json", expect=2).err
    assert "twice" in cli("export", "0.json", "./0.json", "--format", "book", "-o", "b.pdf", expect=2).err
    assert not Path("b.pdf").exists()


@pytest.mark.slow
def test_a_recipe_builds_one_book_of_its_decks(cli, no_report):
    Path("r.toml").write_text(RECIPE.replace('"cards", ', '"card", '))
    assert (
        "book: decks: no deck is named 'card'; did you mean 'cards'" in cli("build", "r.toml", expect=2).err
    )
    assert not Path("generated").exists()
    Path("r.toml").write_text(RECIPE)
    cli("build", "r.toml", expect=0)
    book, cover = Printed("generated/book.pdf"), Printed("generated/cover.pdf")
    assert book.words().startswith("Borderless Walk & Round Trip")
    assert "3PUZZLES" in squeezed(cover.words())
    assert not [*Path("generated").glob("*/book.pdf")]
    decks = ("generated/cards/deck.json", "generated/charts/deck.json")
    cli("export", *decks, "--format", "book", "--book", "r.toml", "-o", "again.pdf", expect=0)
    assert Path("again.pdf").read_bytes() == book.content
    cli("edit", "pin", decks[1], "RT02", expect=0)
    cli("verify", decks[1], expect=0)
    assert "../book.pdf" in cli("edit", "drop", decks[1], "RT01", expect=0).err
    named = cli("verify", decks[1], expect=1)
    assert all(f"../{name}.pdf" in named.out + named.err for name in ("book", "cover"))
    cli("edit", "undo", decks[1], expect=0)
    cli("verify", decks[1], expect=0)
    cli("edit", "redo", decks[1], expect=0)
    cli("verify", decks[1], expect=1)
    Path("generated/book-2.pdf").touch()
    assert "do not print: book-2.pdf" in cli("build", "r.toml", expect=0).err
    assert "2PUZZLES" in squeezed(Printed("generated/cover.pdf").words())
    cli("verify", decks[1], expect=0)

    cli("export", *decks, "--format", "book", "-o", "generated/own.pdf", expect=0)
    cli("edit", "rename", decks[1], "RT02", "RT09", expect=0)
    cli("build", "r.toml", expect=0)
    named = cli("verify", decks[1], expect=1)
    assert re.findall(r"\.\./\w+\.pdf", named.out + named.err) == ["../own.pdf"]
    cli("export", *decks, "--format", "book", "-o", "generated/own.pdf", expect=0)
    cli("verify", decks[1], expect=0)


@pytest.mark.slow
def test_the_example_recipe_gives_a_book_and_its_cover_without_a_warning(cli, no_report):
    assert "warning" not in cli("build", ROOT / "recipes/mixed.toml", "--jobs", 1, expect=0).err
    book = Printed("generated/book.pdf").words()
    assert len({*re.findall(r"How to play (\w+)", book)}) > 1
    assert "A NEW TECHNIQUE" in book
    assert len(Printed("generated/cover.pdf").texts) == 1
