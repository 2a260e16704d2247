"""Edits and top-ups under a book with chapters of its own: the deck builds, and each change is told."""

from pathlib import Path

import pytest

from loopdeck.edition import recipe_books
from support import RT, read_json

DECK = Path("generated/round-trip/deck.json")
pytestmark = pytest.mark.usefixtures("quick_exports")


def build(cli, count, *lists, flags=(), expect=0):
    head = f'genre = "round-trip"\nseed = 1\n[[shelf]]\nsize = "4x4"\ncount = {count}\ngrade = "easy"\n'
    chapters = (f"[[book.chapter]]\npuzzles = {names.split()}\n" for names in lists)
    Path("r.toml").write_text(head + "".join(chapters))
    return cli("build", "r.toml", "--jobs", 1, *flags, expect=expect).err


def book():
    """As in "12 34", for two chapters of RT01 to RT04."""
    chapters = read_json(DECK.with_name("book.pdf")).values()
    return " ".join("".join(name.removeprefix("RT0") for name in ids) for ids in chapters)


def test_a_top_up_fills_the_chapters_that_wait_for_it(cli):
    build(cli, 3)
    build(cli, 6, "RT01..RT03", "RT04..RT06", flags=["--top-up"])
    assert book() == "123 456"
    build(cli, 6, "RT01..RT03", "RT04..RT06")
    assert book() == "123 456"
    # The deck is in the book's order, so numbering it moves no puzzle to another chapter.
    assert "book.pdf" not in cli("edit", "renumber", DECK, expect=0).err


def test_a_top_up_tells_of_a_book_that_was_exported_beside_the_deck(cli):
    build(cli, 3)
    Path("b.toml").write_text('[[chapter]]\npuzzles = ["RT01..RT03"]\n[[chapter]]\n')
    cli("export", DECK, "--format", "book", "--book", "b.toml", "-o", DECK.with_name("book.pdf"), expect=0)
    said = build(cli, 4, flags=["--top-up"])
    (home,) = (number for number, ids in read_json(DECK.with_name("book.pdf")).items() if "RT04" in ids)
    assert f"In book.pdf, RT04 is now in chapter {home}" in said


@pytest.mark.parametrize("second", ["RT04..RT06", "RT04..BW01"])
def test_a_top_up_fills_the_chapters_of_a_book_of_several_decks(cli, monkeypatch, second):
    monkeypatch.setattr(recipe_books, "render_book", lambda *_: [b""])

    def top_up(count, *runs):
        chapters = "".join(f'[[book.chapter]]\npuzzles = ["{run}"]\n' for run in runs)
        decks = "".join(
            f'[[deck]]\ngenre = "{genre}"\n[[deck.shelf]]\nsize = "4x4"\ncount = {n}\ngrade = "easy"\n'
            for genre, n in (("round-trip", count), ("borderless-walk", 1))
        )
        joint = '[book]\ndecks = ["round-trip", "borderless-walk"]\n'
        Path("r.toml").write_text(f"seed = 1\n{joint}{chapters}{decks}")
        return cli("build", "r.toml", "--jobs", 1, "--top-up", expect=0).err

    top_up(3)
    moved = "RT04, RT05, RT06 and BW01" if "BW" in second else "RT04, RT05 and RT06"
    assert f"{moved} are now in chapter 2" in top_up(6, "RT01..RT03", second)
    assert [puzzle["id"][-1] for puzzle in read_json(DECK)["puzzles"]] == [*"123456"]


def test_chapters_that_an_earlier_top_up_mixed_are_whole_again(cli):
    build(cli, 6, "RT01..RT03", "RT04..RT06")
    for name, anchor in (("RT04", "RT01"), ("RT05", "RT02"), ("RT06", "RT03")):
        cli("edit", "move", DECK, name, "--before", anchor, expect=0)
    build(cli, 6, "RT01..RT03", "RT04..RT06")
    assert book() == "123 456"


def test_a_top_up_that_no_list_foresaw_goes_at_the_end_and_says_so(cli):
    build(cli, 6, "RT01..RT03", "RT04..RT06")
    cli("edit", "drop", DECK, "RT02", expect=0)
    said = build(cli, 6, "RT01..RT03", "RT04..RT06", flags=["--top-up"])
    assert book() == "13 456 7"
    assert "RT07 is now in the extra puzzles at the end" in said


@pytest.mark.parametrize(
    ("command", "chapters", "told"),
    [
        ("move RT02 --after RT03", "12 34 567", ""),
        ("move RT05 --after RT06", "12 34 657", ""),
        ("move RT06 --before RT02", "162 34 57", "RT06 is now in chapter 1"),
        ("drop RT03", "12 4 567", ""),
        ("drop RT01 RT02", "34 567", ""),
        ("rename RT03 RT09", "12 4 567 9", "RT09 is now in the extra puzzles at the end"),
        (f"add {RT}3/2/0k2i", "12 34 567 8", "RT08 is now in the extra puzzles at the end"),
        ("pin RT03", "12 34 567", ""),
    ],
)
def test_an_edit_says_what_it_did_to_the_book_and_the_deck_builds(cli, command, chapters, told):
    lists = "RT01..RT02", "RT03 RT04", "RT05..RT07"
    build(cli, 7, *lists)
    verb, *rest = command.split()
    said = cli("edit", verb, DECK, *rest, expect=0).err
    assert f"In book.pdf, {told}" in said if told else "book.pdf" not in said
    assert book() == chapters
    build(cli, 7, *lists)
    assert book() == chapters
    comes_back = verb == "drop" or (bool(told) and verb != "add")
    assert ("In book.pdf" in cli("edit", "undo", DECK, expect=0).err) == comes_back
    assert book() == "12 34 567"


def test_only_a_name_that_the_book_had_before_is_passed_over(cli):
    build(cli, 4, "RT01..RT02", "RT03 RT04")
    cli("edit", "drop", DECK, "RT03", expect=0)
    assert "'RT03', so it is passed over" in build(cli, 4, "RT01..RT02", "RT04 RT03")
    assert "no puzzle has the ID 'RT40'" in build(cli, 4, "RT01..RT02", "RT03 RT40", expect=2)
    assert "RT02 is listed twice" in build(cli, 4, "RT01..RT02", "RT02 RT04", expect=2)
    cli("export", DECK, "--format", "book", "-o", "again.pdf", expect=0)


def test_a_book_of_several_decks_still_builds_after_a_listed_puzzle_is_dropped(cli, monkeypatch):
    monkeypatch.setattr(recipe_books, "render_book", lambda *_: [b""])
    decks = (
        f'[[deck]]\ngenre = "{genre}"\n[[deck.shelf]]\nsize = "4x4"\ncount = 2\ngrade = "easy"\n'
        for genre in ("round-trip", "borderless-walk")
    )
    joint = (
        '[book]\ndecks = ["round-trip", "borderless-walk"]\n[[book.chapter]]\npuzzles = ["RT01", "BW01"]\n'
    )
    Path("r.toml").write_text(
        f'seed = 1\n{joint}[[book.chapter]]\ngenre = "borderless-walk"\n{"".join(decks)}'
    )
    cli("build", "r.toml", "--jobs", 1, expect=0)
    cli("edit", "drop", DECK, "RT01", expect=0)
    assert "'RT01', so it is passed over" in cli("build", "r.toml", "--jobs", 1, expect=0).err
