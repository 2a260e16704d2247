"""The ordinary actions by which an editor could lose work, each with its right result."""

import io
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from pypdf import PdfReader

import loopdeck
from loopdeck.deck import edits, load_deck
from loopdeck.files import history
from loopdeck.jobs import build
from loopdeck.jobs.edit import edit_file
from loopdeck.workers.context import Context
from support import CARDS, COMMAND, RT, edit_json, read_json

URL = RT + "3/2/0k2i"
SMALL = ("round-trip", "--size", "4x4", "--count", 2, "--seed", 1)


def tree():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file() and path.name != "lock"}


def rewrite(old, new, path="r.toml"):
    text = Path(path).read_text("utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new, 1), "utf-8")


def words_in(pdf):
    return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(Path(pdf).read_bytes())).pages)


def annotate(deck):
    deck["editor_notes"] = {"round": 2}
    deck["puzzles"][1]["checked"] = True


def annotations(path):
    deck = read_json(path)
    return deck.get("editor_notes"), [entry["id"] for entry in deck["puzzles"] if entry.get("checked")]


@pytest.mark.parametrize(
    "command",
    [("generate", *SMALL), ("import", URL), ("export", CARDS, "--format", "atlas")],
    ids=lambda command: command[0],
)
def test_an_overwritten_deck_is_kept_and_comes_back(cli, built, command, quick_exports):
    cli("replace", built, "RT03", expect=0)
    edited = built.read_bytes()
    said = cli(*command, "-o", built, expect=0).err
    assert str(history.earlier(built)[0]) in said
    assert history.earlier(built)[0].read_bytes() == edited != built.read_bytes()
    cli("edit", "undo", built, expect=0)
    assert built.read_bytes() == edited
    cli("verify", built, expect=0)


def test_an_overwritten_input_is_kept(cli):
    cli("generate", *SMALL, "-o", "first.json", expect=0)
    cli("export", "first.json", "--format", "csv", "-o", "boards.csv", expect=0)
    Path("times.csv").write_text("id,time\nRT01,50\n")
    shutil.copy("times.csv", "puzzles.csv")
    for name, command in {
        "puzzles.csv": ("report", "first.json", "--playtest", "puzzles.csv", "-o", "."),
        "first.json": ("generate", *SMALL, "--exclude", "first.json", "-o", "first.json"),
        "boards.csv": ("import", "boards.csv", "-o", "boards.csv"),
    }.items():
        before = Path(name).read_bytes()
        assert history.FOLDER in cli(*command, expect=0).err
        cli("edit", "undo", name, expect=0)
        assert Path(name).read_bytes() == before


def test_users_keys_survive_every_command(cli, built, quick_exports):
    edit_json(built, annotate)
    rewrite("seed", 'title = "Mended"\nseed')
    for command in (["build", "r.toml"], ["replace", built, "RT02", "--loose"], ["edit", "regrade", built]):
        cli(*command, expect=0)
        assert annotations(built) == ({"round": 2}, ["RT02"])
    assert read_json(built)["title"] == "Mended"
    loopdeck.load(built).save("saved.json")
    cli("import", built, URL, "-o", "both.json", expect=0)
    cli("import", URL, "-o", "added.json", expect=0)
    cli("edit", "add", "added.json", built, expect=0)
    for path in ("saved.json", "both.json", "added.json"):
        assert annotations(path) == ({"round": 2}, ["RT02"])

    assert "has been edited" in cli("build", "r.toml", "--seed", 2, expect=2).err
    cli("build", "r.toml", "--force", expect=0)
    assert annotations(built)[0] == {"round": 2}


def test_a_key_on_a_puzzle_is_an_edit_that_a_new_recipe_must_not_lose(cli, built):
    edit_json(built, annotate)
    assert "--top-up" in cli("build", "r.toml", "--seed", 2, expect=2).err


@pytest.mark.parametrize("edited", [False, True], ids=["as made", "edited"])
def test_presentation_never_changes_a_puzzle(cli, built, edited, no_report):
    rewrite("seed = 1\n", "")
    if edited:
        cli("edit", "drop", built, "RT02", expect=0)
        cli("edit", "set", built, "imprint=Mine", expect=0)
    puzzles = read_json(built)["puzzles"]
    rewrite("genre", 'title = "Mended"\npaper = "letter"\nshow_grades = true\ngenre')
    cli("build", "r.toml", expect=0)
    deck = read_json(built)
    assert (deck["puzzles"], deck["title"], deck["show_grades"]) == (puzzles, "Mended", True)
    assert deck.get("imprint") == ("Mine" if edited else None)
    players = built.with_name("players.pdf")
    assert "Mended" in words_in(players) and round(PdfReader(players).pages[0].mediabox.width) == 612
    cli("verify", built, expect=0)
    cli("build", "r.toml", "--seed", 2, expect=2 if edited else 0)


@pytest.mark.slow
def test_commands_at_once_lose_no_edit(cli, charts):
    before = read_json(charts)["puzzles"]
    commands = [["replace", charts, "RT10"], ["replace", charts, "RT52"], ["edit", "pin", charts, "RT50"]]
    runs = [subprocess.Popen([*COMMAND, *command], stdout=subprocess.DEVNULL) for command in commands]
    assert [run.wait() for run in runs] == [0, 0, 0]
    after = read_json(charts)["puzzles"]
    assert [a["id"] for a, b in zip(before, after, strict=True) if a != b] == ["RT10", "RT50", "RT52"]


def test_a_save_during_an_edit_is_kept_with_it(charts):
    def change(deck):
        if "editor_notes" not in deck.own:
            edit_json(charts, annotate)
        return edits.pin(deck, ["RT01"])

    edit_file(charts, change, Context())
    assert annotations(charts) == ({"round": 2}, ["RT02"]) and load_deck(charts).entries[0].pinned


@pytest.mark.parametrize("flags", [[], ["--force"]])
def test_a_save_during_a_build_stops_it(cli, built, monkeypatch, flags):
    monkeypatch.setattr(build, "report_files", lambda *_: edit_json(built, annotate) or {})
    assert "was changed while" in cli("build", "r.toml", *flags, expect=1).err
    assert annotations(built) == ({"round": 2}, ["RT02"])


def test_import_keeps_wording_and_imprint(cli, built, quick_exports):
    cli("edit", "set", built, "--id", "RT01", "gentle=Try a corner.", "author=A guest", expect=0)
    cli("edit", "set", built, "imprint=Spring", expect=0)
    cli("import", URL, "-o", "other.json", expect=0)
    assert "RT01 is used twice" in cli("import", built, "other.json", "-o", "both.json", expect=0).err
    both = load_deck(Path("both.json"))
    first = both.entries[0]
    assert (both.imprint, first.hints.gentle, first.author) == ("Spring", "Try a corner.", "A guest")


@pytest.mark.slow
def test_exports_in_a_built_folder_follow_the_deck(cli, built):
    folder = built.parent
    exports = [("csv", "boards.csv"), ("svg", "."), ("svg", "cover", "--id", "RT03"), ("pzprv3", "a/b")]
    for form, name, *flags in exports:
        cli("export", built, "--format", form, "-o", folder / name, *flags, expect=0)
    cli("replace", built, "RT03", "--loose", expect=0)
    cli("edit", "drop", built, "RT01", expect=0)
    cli("edit", "renumber", built, expect=0)
    cli("verify", built, expect=0)

    Path("fresh").mkdir()
    for form, name, *flags in exports:
        cli("export", built, "--format", form, "-o", Path("fresh", name), *flags[:1], *["RT02"][: len(flags)])
    now = {path.relative_to(folder): data for path, data in tree().items() if path.is_relative_to(folder)}
    assert {path: data for path, data in now.items() if path.suffix in (".csv", ".svg", ".txt")} == {
        path.relative_to("fresh"): data for path, data in tree().items() if path.is_relative_to("fresh")
    }


def test_an_export_that_cannot_follow_is_left_alone_and_named(cli, built, no_report):
    for name in ("by-hand.txt", "old.txt", "one.txt"):
        flags = ["--id", "RT01"] * (name == "one.txt")
        cli("export", built, "--format", "text", "-o", built.with_name(name), *flags, expect=0)
    built.with_name("by-hand.txt").write_text("my own layout")
    edit_json(
        built.with_name("manifest.json"), lambda record: record["exports"].pop(-2)
    )  # as the release did
    assert "by-hand.txt, old.txt and one.txt" in cli("edit", "drop", built, "RT01", expect=0).err
    cli("build", "r.toml", expect=0)
    problems = cli("verify", built, "--json", expect=1).lines[0]["problems"]
    assert [problem["kind"] for problem in problems] == ["stale-file"] * 3
    assert built.with_name("by-hand.txt").read_text() == "my own layout"

    cli("export", built, "--format", "text", "-o", built.with_name("old.txt"), expect=0)
    for name in ("by-hand.txt", "one.txt"):
        built.with_name(name).unlink()
    cli("verify", built, expect=0)


def test_a_guide_held_open_by_a_viewer_changes_nothing(cli, built, monkeypatch):
    before, rename = tree(), os.replace

    def as_on_windows(source, target):
        if Path(target).name == "guide.pdf":
            raise PermissionError(13, "Access is denied")
        rename(source, target)

    monkeypatch.setattr(os, "replace", as_on_windows)
    assert "guide.pdf: cannot be written" in cli("replace", built, "RT03", "--loose", expect=2).err
    assert tree() == before


def test_the_next_export_clears_what_a_kill_left(cli, built):
    script = "import os; from loopdeck.cli import main; os.replace = lambda *_: os._exit(9); main()"
    command = ["export", str(built), "--format", "svg", "-o", "out"]
    assert subprocess.run([COMMAND[0], "-c", script, *command], check=False).returncode == 9
    assert len(list(Path("out").glob(".*.part"))) >= 8
    cli(*command, expect=0)
    assert {path.suffix for path in Path("out").iterdir()} == {".svg"}


@pytest.mark.slow
def test_a_playtest_is_kept_by_later_builds(cli, built):
    Path("times.csv").write_text("id,time\nRT01,50\nRT02,70\nRT03,300\nRT04,400\n")
    without = tree()
    cli("report", built, "-o", "reports", "--playtest", "times.csv", expect=0)
    analysed = {path: data for path, data in tree().items() if path.parts[0] == "reports"}
    assert analysed.keys() - without.keys()
    assert not Path("reports/.loopdeck-history").exists()
    cli("build", "r.toml", expect=0)
    kept = tree()
    assert analysed.keys() <= kept.keys()
    assert kept[Path("reports/index.html")] != without[Path("reports/index.html")]

    shutil.rmtree("reports")
    cli("build", "r.toml", "--playtest", "times.csv", expect=0)
    assert tree() == kept


@pytest.mark.slow
def test_a_card_deleted_by_hand_does_not_take_its_game_with_it(cli, cards):
    edit_json(cards, lambda deck: deck["puzzles"].pop(2))
    assert "dealt again" in cli("export", cards, "--format", "pdf", "-o", "out", expect=0).err
    deck = load_deck(cards)
    played = [entry.grade.score for run in deck.runs().values() for entry in run]
    assert [*map(len, deck.games)] == [3, 3, 3] and len(played) == 11
    assert played[:9] == sorted(played)[:9]  # the two that are left over stay in the deck's order
    assert "dealt again" in cli("edit", "pin", cards, "BW01", expect=0).err
    assert read_json(cards)["games"] == [*map(list, deck.games)]


@pytest.mark.slow
def test_a_wrong_level_or_hint_is_warned_of(cli, built):
    def spoil(deck):
        first, second = deck["puzzles"][:2]
        first["grade"]["level"] = "expert"
        wrong = next(
            link
            for link in load_deck(built).entries[1].puzzle.grid.link_names
            if link not in second["solution"]
        )
        second["hints"]["strong"] = f"Draw {wrong}."

    edit_json(built, spoil)
    for command in (["export", built, "--format", "pdf", "-o", "out"], ["build", "r.toml"]):
        said = cli(*command, expect=0).err
        assert "RT01" in said and "RT02" in said


def test_line_ends_changed_by_git_pass_or_are_named(cli, built):
    cli("export", built, "--format", "csv", "-o", built.with_name("boards.csv"), expect=0)

    def checked_out(name, ending):
        path = built.with_name(name)
        path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", ending))

    for ending in (b"\n", b"\r\n"):
        for name in ("deck.json", "atlas.html", "manifest.json", "boards.csv"):
            checked_out(name, ending)
        cli("verify", built, expect=0)
    guide = built.with_name("guide.pdf")
    guide.write_bytes(guide.read_bytes().replace(b"\n", b"\r\n"))
    assert "line ends" in cli("verify", built, "--json", expect=1).lines[0]["problems"][0]["message"]


@pytest.mark.slow
def test_designing_a_deck_again_keeps_all_but_the_unpinned_clues(cli, small):
    edit_json(small, annotate)
    cli("edit", "set", small, "title=Spring", "imprint=Number 1", expect=0)
    cli("edit", "set", small, "--id", "RT01", "gentle=Mine.", expect=0)
    cli("edit", "pin", small, "RT01", expect=0)
    cli("edit", "drop", small, "RT04", expect=0)
    before = read_json(small)
    assert repr(loopdeck.design(small, seed=2, title="Summer")) == "Summer: 3 charts"
    assert "RT01 is pinned" in cli("design", small, "-o", small, "--seed", 2, "--jobs", 1, expect=0).err
    after = read_json(small)
    for key in ("title", "imprint", "rejected"):
        assert after[key] == before[key]
    assert annotations(small) == ({"round": 2}, ["RT02"])
    assert after["puzzles"][0] == before["puzzles"][0] and after["puzzles"][1:] != before["puzzles"][1:]
    cli("edit", "regrade", small, expect=0)
    assert read_json(small)["puzzles"][0]["hints"]["gentle"] == "Mine."


def test_designing_a_built_deck_again_is_an_edit_that_the_next_build_keeps(cli, built, quick_exports):
    first = read_json(built)["puzzles"]
    cli("design", built, "-o", built, "--seed", 2, "--jobs", 1, expect=0)
    designed = read_json(built)["puzzles"]
    cli("verify", built, "--jobs", 1, expect=0)
    cli("build", "r.toml", "--jobs", 1, expect=0)
    assert read_json(built)["puzzles"] == designed != first


@pytest.mark.parametrize("command", ["import", "design", "save"])
def test_a_deck_made_from_a_private_one_is_as_private(cli, charts, command):
    edit_json(charts, lambda deck: deck.update(puzzles=[deck["puzzles"][0] | {"note": "for the cover"}]))
    charts.chmod(0o600)
    if command == "save":
        loopdeck.load(charts).save("copy.json")
    else:
        cli(command, charts, "-o", "copy.json", expect=0)
    assert "for the cover" in Path("copy.json").read_text()
    assert Path("copy.json").stat().st_mode & 0o777 == 0o600
