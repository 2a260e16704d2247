"""`loopdeck edit`, `build --top-up`, and what `build` refuses before it starts."""

import shlex
import shutil
from pathlib import Path

import pytest
from pypdf import PdfReader

import loopdeck
from loopdeck.deck import load_deck
from loopdeck.files import history
from loopdeck.jobs import build
from support import CARD, CARDS, CHARTS, ROOT, RT, edit_json, read_json

RELEASED = ROOT / "tests" / "released"


def ids(path):
    return [entry["id"] for entry in read_json(path)["puzzles"]]


@pytest.mark.slow
def test_the_editors_page_runs_as_written(cli, no_report):
    page = (ROOT / "docs" / "editor.md").read_text("utf-8")
    blocks = [block.partition("\n") for block in page.split("\n## Reference")[0].split("```")[1::2]]
    for kind, _, text in blocks:
        if kind == "toml":
            Path("spring.toml").write_text(text)
        for line in text.splitlines() if kind == "sh" else ():
            cli(*shlex.split(line, comments=True)[1:], expect=0)
    deck = load_deck(Path("generated/spring/deck.json"))
    assert [entry.id for entry in deck.entries] == [f"RT{n:02}" for n in range(1, len(deck.entries) + 1)]
    first, *_, last = deck.entries
    assert (len(deck.entries), first.author, last.pinned, last.note) == (9, "A guest", True, "for the cover")


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("drop RT01 RT99", 2, "no puzzle has the ID 'RT99'"),
        ("drop RT01 RT05", 1, "RT05 is pinned"),
        ("move RT01", 2, "either before or after"),
        ("move RT01 --before RT02 --after RT03", 2, "either before or after"),
        ("move RT01 --before rt01", 2, "beside itself"),
        ("rename RT01 rt02", 2, "already has the ID"),
        ("rename RT01 ' '", 2, "the id is missing"),
        ("set titel=A", 2, "did you mean 'title'?"),
        ("set note=A", 2, "note belongs to a puzzle"),
        ("set --id RT01 imprint=A", 2, "imprint belongs to the deck"),
        ("set title=Two words", 2, "'words' is not KEY=VALUE"),
        ("set --id RT01 'title=a\nb'", 2, "title must be one line"),
        ("set --id RT01 gentle=", 2, "no gentle hint"),
        ("add charts.json", 1, "RT01: repeats RT01; it is the same puzzle"),
        ("add card.txt", 2, "one genre"),
        (f"add {RT}3/2/l2i", 1, "more than one solution"),
    ],
)
def test_a_bad_edit_is_named_and_changes_nothing(cli, charts, command, status, message):
    Path("card.txt").write_text(CARD)
    edit_json(charts, lambda deck: deck["puzzles"][4].update(pinned=True))
    before, (verb, *rest) = charts.read_bytes(), shlex.split(command)
    assert message in cli("edit", verb, charts, *rest, expect=status).err
    assert charts.read_bytes() == before and not Path(history.FOLDER).exists()


@pytest.mark.slow
def test_a_pin_holds_against_replace_and_force(cli, built, quick_exports):
    cli("replace", built, "RT03", "--loose", expect=0)
    cli("edit", "pin", built, "RT03", expect=0)
    cli("verify", built, expect=0)
    before = read_json(built)["puzzles"]
    assert "pinned" in cli("replace", built, "RT01", "RT03", expect=1).err
    cli("build", "r.toml", "--force", "--seed", 5, expect=0)
    after = read_json(built)["puzzles"]
    assert len(after) == 4 and [entry for entry in after if entry in before] == [before[2]]
    cli("build", "r.toml", "--seed", 5, expect=0)
    cli("edit", "unpin", built, "RT03", expect=0)
    cli("edit", "drop", built, "RT03", expect=0)
    assert "no chart" in cli("edit", "drop", built, *ids(built), expect=1).err


def test_players_get_the_title_author_and_order_but_never_the_note(cli, built):
    edit_json(built, lambda deck: deck["puzzles"][0].update(fee="SECRET"))
    cli("edit", "add", built, RT + "3/2/0k2i", expect=0)
    cli("edit", "move", built, "RT05", "--after", "RT02", expect=0)
    cli("edit", "set", built, "--id", "RT05", "title=Breather", "author=A guest", "note=SECRET", expect=0)
    atlas = built.with_name("atlas.html").read_text("utf-8")
    printed = " ".join(page.extract_text() for page in PdfReader(built.with_name("players.pdf")).pages)
    for text in (atlas, printed):
        assert "Breather" in text and "A guest" in text and "SECRET" not in text
        assert sorted(ids(built), key=text.rindex) == ["RT01", "RT02", "RT05", "RT03", "RT04"]


def test_games_are_dealt_again_and_arranged_by_moves(cli, cards):
    def played():
        return [entry for run in load_deck(cards).runs().values() for entry in run]

    assert "dealt again" in cli("edit", "drop", cards, "BW03", expect=0).out
    assert [*map(len, read_json(cards)["games"])] == [3, 3, 3]
    assert "dealt again" in cli("edit", "add", cards, CARDS, "--skip-broken", expect=0).out
    assert [*map(len, read_json(cards)["games"])] == [3, 3, 3, 3]
    assert played() == sorted(played(), key=lambda entry: entry.grade.score)

    first, *middle, last = played()
    cli("edit", "move", cards, last.id, "--before", first.id, expect=0)
    assert played() == [last, first, *middle]
    assert ids(cards).index(last.id) == ids(cards).index(first.id) - 1
    cli("edit", "renumber", cards, expect=0)
    assert [entry.key for entry in played()] == [entry.key for entry in (last, first, *middle)]


@pytest.mark.parametrize(
    "mend", ["edit rename D RT02#2 Other", "edit drop D rt02#1", "replace D RT02#2 --loose"]
)
def test_a_broken_deck_is_mended_one_fault_at_a_time(cli, built, mend, quick_exports):
    def spoil(deck):
        deck["puzzles"][2]["id"] = "RT02"
        deck["puzzles"][3]["solution"].pop()

    edit_json(built, spoil)
    assert "say RT02#1 or RT02#2" in cli("replace", built, "RT02", expect=2).err
    atlas = built.with_name("atlas.html").read_bytes()
    assert "does not verify (RT04" in cli(*mend.replace("D", str(built)).split(), expect=0).err
    assert built.with_name("atlas.html").read_bytes() == atlas
    cli("replace", built, "RT04", "--loose", expect=0)
    cli("verify", built, expect=0)


def test_undo_keeps_what_it_takes_away(cli, charts):
    assert "no earlier version" in cli("edit", "undo", charts, expect=1).err
    cli("edit", "drop", charts, "RT01", expect=0)
    edit_json(charts, lambda deck: deck.update(title="By hand"))
    by_hand = charts.read_bytes()
    place = cli("edit", "undo", charts, expect=0).err.split()[-1]
    assert (charts.read_bytes(), Path(place).read_bytes()) == (CHARTS.read_bytes(), by_hand)
    cli("edit", "undo", charts, expect=1)


def test_regrade_renews_the_graders_hints_and_keeps_the_editors(cli):
    path = Path(shutil.copy(RELEASED / "sequel.json", "deck.json"))
    first = ids(path)[0]
    cli("export", path, "--format", "text", "-o", "boards.txt", expect=0)
    cli("import", "boards.txt", "-o", "today.json", expect=0)
    today = load_deck(Path("today.json"))
    cli("edit", "set", path, "--id", first, "gentle=Mine.", expect=0)
    cli("edit", "regrade", path, expect=0)
    deck = load_deck(path)
    assert deck.grader == today.grader
    assert [entry.grade for entry in deck.entries] == [entry.grade for entry in today.entries]
    fresh = [entry.hints for entry in today.entries]
    assert [entry.hints for entry in deck.entries] == [fresh[0]._replace(gentle="Mine."), *fresh[1:]]
    cli("edit", "regrade", path, "--hints", expect=0)
    assert [entry.hints for entry in load_deck(path).entries] == fresh


def test_a_top_up_keeps_every_puzzle_and_makes_only_what_is_lacking(cli, built, quick_exports):
    dropped = load_deck(built).shapes()[0]
    cli("edit", "drop", built, "RT01", expect=0)
    cli("edit", "move", built, "RT04", "--before", "RT03", expect=0)
    before = read_json(built)["puzzles"]
    more = Path("r.toml").read_text().replace("hard = 2", "hard = 1") + '[[shelf]]\nsize = "4x4"\ncount = 2\n'
    Path("r.toml").write_text(more)
    assert "RT05 to RT07" in cli("build", "r.toml", "--top-up", expect=0).err
    after = read_json(built)["puzzles"]
    assert [entry for entry in after if entry["id"] < "RT05"] == before
    assert [entry["width"] for entry in after] == [4, 4, 5, 5, 5, 5]
    assert [entry["grade"]["level"] for entry in after[2:]] == ["easy", "easy", "hard", "hard"]
    assert dropped not in load_deck(built).shapes()
    topped = built.read_bytes()
    for flags in ([], ["--top-up"]):
        cli("build", "r.toml", *flags, expect=0)
        assert built.read_bytes() == topped


@pytest.mark.slow
def test_a_replacement_keeps_its_theme_after_the_shelves_have_moved(cli, quick_exports):
    head, themed = 'genre = "round-trip"\nseed = 1\n', '[[shelf]]\nsize = "5x5"\ncount = 1\nvalues = [2, 5]\n'
    Path("r.toml").write_text(head + themed)
    cli("build", "r.toml", expect=0)
    Path("r.toml").write_text(f'{head}[[shelf]]\nsize = "5x5"\ncount = 1\nvalues = [3, 4]\n{themed}')
    cli("build", "r.toml", "--top-up", expect=0)
    deck = loopdeck.load("generated/round-trip/deck.json")
    for _ in range(3):
        assert {n for side in deck["RT01"].to_dict()["clues"].values() for n in side} <= {None, 2, 5}
        deck = deck.replace("RT01", loose=True)


@pytest.mark.parametrize(
    ("lines", "flags", "message"),
    [
        ('title = "Loops 🎄"', [], "U+1F384"),
        ('[book]\ntrim = "huge"', [], "trim"),
        ('[book]\nsubtitle = "🎄"', [], "U+1F384"),
        ("", ["--playtest", "none.csv"], "none.csv"),
        ("", ["--out", "r.toml"], "not a writable folder"),
        ("", ["--out", "blocked"], "guide.pdf: is a folder"),
        ("", ["--force", "--top-up"], "only one of them"),
    ],
)
def test_build_refuses_before_it_makes_anything(cli, monkeypatch, lines, flags, message):
    monkeypatch.setattr(build, "generate", lambda *_: pytest.fail("the long work began"))
    Path("blocked/generated/round-trip/guide.pdf").mkdir(parents=True)
    Path("r.toml").write_text(f'genre = "round-trip"\n{lines}\n', "utf-8")
    assert message in cli("build", "r.toml", *flags, expect=2).err
