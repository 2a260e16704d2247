"""`edit regrade` after changes by hand: true answers, hints that fit, and an editor's wording kept."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import loopdeck
from loopdeck.deck import Entry, Hints, load_deck
from loopdeck.deck.doubts import hint_mistake, wrong_hint
from loopdeck.edition.atlas import without_stock_hints
from loopdeck.edition.study import graded
from loopdeck.sat import Verdict, judge
from support import CARDS, CHARTS, ROOT, TINY, boards, edit_json, puzzle, read_json

DAMAGE = {
    "a link short": lambda puzzle: puzzle["solution"].pop(),
    "missing": lambda puzzle: puzzle.pop("solution"),
    "no such link": lambda puzzle: puzzle["solution"].append("A1-C1"),
    "not a list": lambda puzzle: puzzle.update(solution="A1-B1"),
}


@pytest.mark.parametrize("flags", [[], ["--id", "RT02"]], ids=["all", "one"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_wrong_or_missing_answer_is_mended(cli, small, damage, flags):
    cli("edit", "set", small, "--id", "RT02", "gentle=Mine.", "title=Kept", expect=0)
    sound = read_json(small)
    edit_json(small, lambda deck: DAMAGE[damage](deck["puzzles"][1]))
    assert "RT02's answer was wrong or missing" in cli("edit", "regrade", small, *flags, expect=0).err
    assert read_json(small) == sound


def test_a_puzzle_whose_clues_cannot_be_read_is_left_alone(cli, small):
    edit_json(small, lambda deck: deck["puzzles"][1]["clues"]["top"].pop())
    before = small.read_bytes()
    assert "RT02 is left as it was" in cli("edit", "regrade", small, expect=0).err
    assert small.read_bytes() == before


def blank_a_cited_clue(path):
    """Give a chart all its clues but one that its strong hint cites. Gives its place, and its true hints."""
    for place, entry in enumerate(load_deck(path).entries):
        full = entry.puzzle.rules.fully_clued(entry.puzzle.grid, entry.solution)
        for clue in entry.puzzle.clues:
            fewer = full.with_clues(set(full.clues) - {clue})
            cited = re.search(
                full.describe(clue).replace("clue of ", "(clue of )?"), entry.hints.strong, re.I
            )
            if cited and judge(fewer).verdict is Verdict.UNIQUE:
                edit_json(
                    path, lambda deck, n=place, new=fewer: deck["puzzles"][n].update(clues=new.fields())
                )
                return place, graded(Entry("", fewer)).hints
    pytest.fail("no hint cites a clue")


@pytest.mark.parametrize("past", ["no history", "a history", "changed before"])
def test_a_hint_that_cites_a_missing_clue_is_warned_of_and_renewed(cli, small, past):
    if past != "no history":
        cli("edit", "set", small, "title=Mine", expect=0)
    if past == "changed before":
        blank_a_cited_clue(small)
        cli("edit", "regrade", small, expect=0)
    place, fitting = blank_a_cited_clue(small)
    said = cli("export", small, "--format", "atlas", "-o", "atlas.html", expect=0).err
    assert f"RT0{place + 1} has a strong hint that cites" in said
    assert "written afresh" in cli("edit", "regrade", small, expect=0).err
    assert load_deck(small).entries[place].hints == fitting


def test_an_editors_sound_hint_outlasts_a_stale_one(cli, small):
    edit_json(small, lambda deck: [each["hints"].update(gentle="Mine.") for each in deck["puzzles"]])
    place, fitting = blank_a_cited_clue(small)
    cli("edit", "regrade", small, expect=0)
    assert load_deck(small).entries[place].hints == Hints("Mine.", fitting.strong)


@pytest.mark.parametrize(
    ("text", "stale"),
    [
        ("Column A's top 0 empties it, and row 1’s left clue of 2 is next.", False),
        ("Look at row 2's left 2 cells, and at column B's top clue.", False),
        ("Row 2's left 2 is complete.", True),
        ("Try row 1's left clue of 3.", True),
    ],
)
def test_a_clue_is_cited_by_its_place_and_number(text, stale):
    assert bool(hint_mistake(Entry("tiny", puzzle(TINY)), text)) == stale


MASYU = """
masyu 5x5
. W . . .
. . . . .
. . . B .
B . . . .
. . . W .
"""
SLITHERLINK = """
slitherlink 4x4
3 . 2 .
. . 0 2
3 0 . .
. 3 . 3
"""
YAJILIN = """
yajilin 4x3
. . . .
. X . X
. . . X
"""


@pytest.mark.parametrize(
    ("board", "text", "mistake"),
    [
        (MASYU, "The black pearl at A4 needs room, as does the white pearl at B1.", ""),
        (MASYU, "Start from the black pearl at B1.", "cites the black pearl at B1"),
        (MASYU, "Start from the white pearl at C1.", "cites the white pearl at C1"),
        (SLITHERLINK, "The 3 in A1 is in a corner, so draw the top and left sides of A1.", ""),
        (SLITHERLINK, "Rule out all four sides of C2, and draw the left side of A1.", ""),
        (SLITHERLINK, "The 2 in B1 has two edges left.", "cites the 2 in B1"),
        (SLITHERLINK, "Draw the top of A1 and the bottom of C2.", "says to draw the bottom side of C2"),
        (SLITHERLINK, "Rule out the left edge of A1.", "says to rule out the left side of A1"),
        (SLITHERLINK, "Draw the top of E1.", "names the top side of E1"),
        (SLITHERLINK, "Shade A1, which is inside.", ""),
        (YAJILIN, "Shade C1.", "says to shade C1"),
        (YAJILIN, "Shade D1 and A2.", "says to shade A2"),
        (YAJILIN, "Shade D1, and C1 is on the loop. Do not shade C2. If you shade A1, it fails.", ""),
    ],
)
def test_pearls_numbers_and_edges_are_checked_too(board, text, mistake):
    found = hint_mistake(Entry("", puzzle(board), judge(puzzle(board)).loops[0]), text)
    assert found.partition(",")[0] == mistake


def test_a_wraps_label_does_not_hide_the_links_after_it():
    card = load_deck(CARDS).entries[0]
    grid = card.puzzle.grid
    wraps = grid.row_wraps | grid.column_wraps
    used, unused = grid.labelled(wraps & card.solution), grid.labelled(wraps & ~card.solution)
    assert not hint_mistake(card, f"So draw {used[0]}, and rule out {unused[0]}.")
    found = hint_mistake(card, f"So draw {', '.join(used)} and {unused[0]}.")
    assert found == f"says to draw {unused[0].split()[0]}, which is not in the answer"


@pytest.mark.parametrize("genre", ["masyu", "slitherlink"])
def test_the_solvers_hints_for_pearls_and_numbers_go_stale_with_their_clues(genre):
    examples = boards((ROOT / "pipeline/loopdeck/genres" / genre / "techniques.txt").read_text("utf-8"))
    entries = [graded(Entry("", each.puzzle, judge(each.puzzle).loops[0])) for each in examples]
    assert not any(map(wrong_hint, entries))
    assert any(wrong_hint(replace(entry, puzzle=entry.puzzle.with_clues(()))) for entry in entries)


@pytest.mark.parametrize("path", [CHARTS, CARDS], ids=["charts", "cards"])
def test_the_solvers_hints_are_stale_only_without_their_clues(path):
    entries = load_deck(path).entries
    assert not any(map(wrong_hint, entries))
    blank = [replace(entry, puzzle=entry.puzzle.with_clues(())) for entry in entries]
    assert all(map(wrong_hint, blank))


def test_a_deck_says_who_wrote_each_hint_with_no_history_to_go_by(cli):
    made = loopdeck.generate("masyu", size="6x6", grade="easy", count=2, pool=1, seed=1)._deck
    first, second = made.entries
    older = second.with_stock_hints(Hints("An older nudge.", "An older reason."))
    mine = replace(older, hints=older.hints._replace(strong="Start from the black pearl at Z9. Draw A1-F6."))
    Path("deck.json").write_text(replace(made, entries=(first, mine)).dumps())
    shown = without_stock_hints(load_deck(Path("deck.json"))).entries
    assert [entry.hints for entry in shown] == [None, Hints("", mine.hints.strong)]
    cli("edit", "regrade", "deck.json", expect=0)
    assert load_deck(Path("deck.json")).entries[1].hints == Hints(second.hints.gentle, mine.hints.strong)


def test_any_change_of_clues_makes_the_solvers_hints_stale():
    entry = graded(Entry("", puzzle(SLITHERLINK), judge(puzzle(SLITHERLINK)).loops[0]))
    fuller = replace(entry, puzzle=entry.puzzle.rules.fully_clued(entry.puzzle.grid, entry.solution))
    assert (wrong_hint(entry), wrong_hint(fuller)) == (
        "",
        "has a strong hint that was written for other clues",
    )


def test_who_wrote_a_hint_is_no_part_of_a_digest_and_takes_no_key_of_a_users():
    deck = load_deck(CHARTS)
    unsigned = replace(deck, entries=tuple(replace(entry, stock=None) for entry in deck.entries))
    signed = replace(deck, entries=tuple(entry.with_stock_hints(entry.hints) for entry in deck.entries))
    assert unsigned.digest() == signed.digest()
    data = unsigned.entries[0].to_json() | {"stock_hints": ["mine"]}
    assert Entry.from_json(deck.genre, data).to_json() == data
