"""An editor's round: build, replace, build again, a second edition; and importing."""

import hashlib
import json
import shutil
from itertools import combinations
from pathlib import Path
from types import SimpleNamespace

import pytest

import loopdeck
from loopdeck.deck import load_deck
from loopdeck.deduce.solve.insights import insights_of
from loopdeck.deduce.solve.limits import Limits
from loopdeck.edition.study import full_trace
from loopdeck.errors import Refused
from loopdeck.files import history
from loopdeck.jobs import replace as replace_job
from loopdeck.sat import judge, solutions
from loopdeck.sat.remedy import remedy
from support import CARD, CARDS, CHARTS, ROOT, RT, TINY, edit_json, puzzle, read_json

DECK = Path("generated/round-trip/deck.json")


def tree():
    files = (path for path in Path().rglob("*") if path.is_file() and history.FOLDER not in path.parts)
    return {path: path.read_bytes() for path in files}


def tour():
    block = (ROOT / "README.md").read_text("utf-8").split("## A first edition")[1].split("```")[1]
    commands = [words for line in block.splitlines()[1:] if (words := line.partition("#")[0].split())]
    assert {words[0] for words in commands} == {"loopdeck"}
    return [words[1:] for words in commands]


def test_the_readme_tour_on_four_charts_keeps_its_edits_through_a_build(cli, built, quick_exports):
    smaller = {"build": "build r.toml", "RT80": "RT04", "RT31": "RT01", "RT58": "RT03", "48": "2"}
    smaller |= {"RT12": "RT02", "RT10": "RT01"}
    first = read_json(DECK)["puzzles"]
    for words in tour():
        cli(*" ".join(smaller.get(word, word) for word in words).split(), expect=0)
    assert [a["id"] for a, b in zip(first, read_json(DECK)["puzzles"], strict=True) if a != b] == [
        "RT01",
        "RT03",
    ]
    assert set(load_deck(DECK).shapes()).isdisjoint(load_deck(Path("second.json")).shapes())


@pytest.mark.slow
def test_the_readme_tour(cli):
    """The commands of the README's "A first edition, and a second", as written there, in a fresh clone."""
    for deck in (CARDS, CHARTS):
        (folder := Path("generated", deck.parent.name)).mkdir(parents=True)
        shutil.copy(deck, folder)
    versions = []
    for words in tour():
        cli(*words, expect=0)
        versions.append(DECK.read_bytes())
    assert versions[0] == CHARTS.read_bytes()
    changed = [
        a["id"]
        for a, b in zip(read_json(CHARTS)["puzzles"], read_json(DECK)["puzzles"], strict=True)
        if a != b
    ]
    assert changed == ["RT31", "RT58"]
    assert set(load_deck(DECK).shapes()).isdisjoint(load_deck(Path("second.json")).shapes())
    for folder in Path("generated").iterdir():
        manifest = read_json(folder / "manifest.json")
        names = {"deck.json", "players.pdf", "guide.pdf", "atlas.html"}
        assert {path.name for path in folder.glob("[!.]*")} == names | {"manifest.json"}
        assert manifest["files"] == {
            name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in names
        }
        assert manifest["seed"] == 1729
        assert manifest["recipe"]["genre"] == folder.name
    assert load_deck(DECK).entries[30].key in Path("reports/puzzles.csv").read_text("utf-8")


@pytest.mark.slow
def test_edits_last_until_force(cli, built):
    recipe = Path("r.toml").read_text()
    first = tree()
    cli("replace", DECK, "RT02", expect=0)
    cli("verify", DECK, expect=0)
    edited = DECK.read_bytes()
    cli("build", "r.toml", expect=0)
    assert DECK.read_bytes() == edited != first[DECK]

    Path("r.toml").write_text(recipe.replace("easy = 2", "easy = 3"))
    before = tree()
    assert "has been edited, and the recipe has changed" in cli("build", "r.toml", expect=2).err
    assert tree() == before

    Path("r.toml").write_text(recipe)
    assert "(seed)" in cli("build", "r.toml", "--seed", 2, expect=2).err
    cli("build", "r.toml", "--force", expect=0)
    assert tree() == first
    assert history.earlier(DECK)[0].read_bytes() == edited

    cli("build", "r.toml", "--seed", 2, expect=0)  # nothing is edited, so nothing can be lost
    assert read_json(DECK)["seed"] == 2


@pytest.mark.slow
def test_a_whole_build_is_the_same_bytes_on_two_workers(cli, built):
    on_one = tree()
    for folder in ("generated", "reports"):
        shutil.rmtree(folder)
    cli("build", "r.toml", "--jobs", 2, expect=0)
    assert tree() == on_one


def test_the_manifest_notices_changes_and_a_broken_deck_is_not_built(cli, built):
    cli("export", DECK, "--format", "pdf", "--paper", "letter", "-o", DECK.parent, expect=0)
    assert cli("verify", DECK, "--json", expect=0).lines[0]["files"] == 4
    DECK.with_name("guide.pdf").unlink()
    DECK.with_name("atlas.html").write_text("changed")
    problems = cli("verify", DECK, "--json", expect=1).lines[0]["problems"]
    assert {(p["id"], p["kind"]) for p in problems} == {
        ("guide.pdf", "missing-file"),
        ("atlas.html", "changed-file"),
    }

    edit_json(DECK, lambda deck: deck["puzzles"][0].update(clues={}))
    before = tree()
    assert "RT01" in cli("build", "r.toml", expect=1).err
    assert tree() == before


@pytest.mark.slow
def test_a_recipe_excludes_an_earlier_edition(cli, quick_exports):
    Path("one").mkdir()
    loopdeck.generate("round-trip", size="4x4", count=30, pool=1, seed=1).save("one/first.json")
    Path("one/r.toml").write_text(
        'genre = "rt"\nexclude = "first.json"\nseed = 1\npool = 1\n[[shelf]]\nsize = "4x4"\ncount = 5'
    )
    cli("build", "one/r.toml", expect=0)
    earlier = set(load_deck(Path("one/first.json")).shapes())
    assert earlier.isdisjoint(load_deck(DECK).shapes())
    assert set(read_json(DECK)["excluded"]) == earlier


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "name"),
    [(CHARTS, "RT60"), (CARDS, "BW10")],
    ids=["charts", "cards"],
)
def test_replacements_fit_and_rejected_shapes_stay_away(cli, source, name):
    path = Path(shutil.copy(source, "deck.json"))
    original = load_deck(path)
    index = [entry.id for entry in original.entries].index(name)
    old, seen = original.entries[index], [original.shapes()[index]]
    for _ in range(3):
        cli("replace", path, name.lower(), "--seed", 1, expect=0)
        deck = load_deck(path)
        new = deck.entries[index]
        assert (new.id, new.puzzle.grid, new.grade.level) == (name, old.puzzle.grid, old.grade.level)
        assert len(new.puzzle.of_kind("blocked")) == len(old.puzzle.of_kind("blocked"))
        assert deck.origin["rejected"] == seen
        seen.append(deck.shapes()[index])
        for run in deck.runs().values():
            assert [entry.grade.score for entry in run] == sorted(entry.grade.score for entry in run)
    assert len(set(seen)) == 4


def test_a_rejected_shape_is_not_used_even_when_it_is_the_last(cli, impatient):
    cli(
        "generate",
        "round-trip",
        "--size",
        "3x3",
        "--count",
        1,
        "--grade",
        "easy",
        "--seed",
        1,
        "-o",
        "d.json",
        expect=0,
    )
    cli("replace", "d.json", "RT01", expect=0)
    before = tree()
    assert "rejected by the editor" in cli("replace", "d.json", "RT01", "--loose", expect=1).err
    assert "no puzzle has the ID 'RT99'" in cli("replace", "d.json", "RT99", expect=2).err
    assert tree() == before


@pytest.mark.slow
def test_a_broken_puzzle_can_be_replaced(cli, charts):
    edit_json(charts, lambda deck: deck["puzzles"][70].update(solution=["A1-B1"], clues={}, grade=None))
    assert "RT71" in cli("replace", charts, "RT60", expect=1).err
    cli("replace", charts, "RT71", expect=0)
    cli("verify", charts, expect=0)


def test_other_entries_keep_every_value_in_any_layout(cli, charts):
    data = read_json(charts)
    data["puzzles"][0]["note"] = "keep me"
    charts.write_bytes(json.dumps(data, indent=1).replace("\n", "\r\n").encode("utf-8-sig"))
    cli("replace", charts, "RT52", expect=0)
    pairs = zip(data["puzzles"], read_json(charts)["puzzles"], strict=True)
    assert [before["id"] for before, after in pairs if before != after] == ["RT52"]


def test_import_names_every_broken_board_and_writes_nothing(cli):
    turned = "round-trip 2x3\nid: turned\nleft: 0 . .\ntop: 2 .\n"
    hopeless = "round-trip 2x2\nid: hopeless\ntop: 0 .\n"
    Path("in.txt").write_text(
        f"{TINY}\n{turned}\n{hopeless}\n{RT}3/2/l2i\n{RT}3/3/232232232232\n{RT}17/2/zt-11i\n"
    )
    error = cli("import", "in.txt", "-o", "deck.json", expect=1).err
    for words in (
        "4 of 6 boards",
        "turned: repeats tiny; it is the same puzzle",
        "hopeless: has no solution",
        "board 4: has more than one solution",
        "Only in the first",
        "(1 clue; the fewest that will do)",
        "No extra clue can settle it",
    ):
        assert words in error
    assert "cut off" in cli("import", "in.txt", RT + "2/2/m", "-o", "deck.json", expect=2).err
    assert not Path("deck.json").exists()

    assert "Skipped 4" in cli("import", "in.txt", "-o", "deck.json", "--skip-broken", expect=0).err
    assert [(p["id"], {"grade", "hints"} <= set(p)) for p in read_json("deck.json")["puzzles"]] == [
        ("tiny", True),
        ("RT01", True),
    ]


def test_import_refuses_two_genres(cli):
    Path("in.txt").write_text(f"{TINY}\n{CARD}")
    assert "one genre" in cli("import", "in.txt", "-o", "deck.json", expect=2).err


@pytest.mark.parametrize(
    "text", [RT + "4/3/t", RT + "4/4/2u", "borderless-walk 4x3\nH: 1\nV: 2", "bw 4x4\nH: 0\nV: 0"]
)
def test_the_suggested_clues_settle_it_and_no_fewer_would(text):
    board = puzzle(text)
    clues, certain = remedy(board)

    def settles(extra):
        return judge(board.with_clues((*board.clues, *extra))).verdict == "unique"

    assert certain
    assert settles(clues)
    trials = {
        fewer
        for loop in solutions(board)
        for fewer in combinations(board.rules.fully_clued(board.grid, loop).clues, len(clues) - 1)
    }
    assert not any(map(settles, trials))


def test_a_board_with_too_many_loops_to_list_still_gets_a_remedy():
    board = puzzle(RT + "6/6/zj")
    clues, certain = remedy(board, seconds=60)
    assert not certain
    assert judge(board.with_clues(clues)).verdict == "unique"


def test_a_replacement_is_as_good_a_solve(cli, charts):
    def insights(entry):
        return len(insights_of(full_trace(entry.puzzle)).steps)

    mediums = (
        e for e in load_deck(charts).entries if (e.puzzle.grid.size, e.grade.level) == ("6x5", "medium")
    )
    old = next(entry for entry in mediums if insights(entry) >= 3)
    edit_json(charts, lambda deck: deck.update(puzzles=[old.to_json()]))
    said = cli("replace", charts, old.id, expect=0).err
    assert insights(load_deck(charts).entries[0]) >= 3 and "plainer" not in said


def test_a_plainer_replacement_is_owned_up_to(cli, small, monkeypatch):
    """As if the old puzzle had three insights, which no easy one can match."""
    real, refusals = replace_job.find, [Refused("none is as good")]
    monkeypatch.setattr(Limits, "is_paced", lambda *_: True)
    monkeypatch.setattr(replace_job, "insights_of", lambda _: SimpleNamespace(steps=(1, 2, 3)))

    def find(*args, **options):
        if refusals:
            raise refusals.pop()
        return real(*args, **options)

    monkeypatch.setattr(replace_job, "find", find)
    assert "has a plainer solve than the old, with 0 insights" in cli("replace", small, "RT02", expect=0).err
