"""An edition at the desk, without its page: making, stopping, resuming, and asking first."""

import io
import time
import zipfile
from contextlib import closing
from types import SimpleNamespace

import psutil
import pytest

import loopdeck
from loopdeck.deck import load_deck
from loopdeck.desk.changes import New
from loopdeck.desk.desk import Desk
from loopdeck.desk.edition import making
from loopdeck.desk.edition.changes import Set
from loopdeck.desk.edition.folder import Edition
from loopdeck.errors import InputError
from loopdeck.generator.driver import generate
from loopdeck.workers.context import Context

DECK = '[[deck]]\ngenre = "{}"\n[[deck.shelf]]\nsize = "5x5"\ngrades = {{ easy = {} }}\n'
TWO = "seed = 1\n" + DECK.format("round-trip", 2) + DECK.format("slitherlink", 2)


def post(desk, verb, **body):
    version = desk.ask("/api/edition")[1]["version"]
    status, state = desk.ask(f"/api/edition/{verb}", {"version": version, **body})
    assert status == 200, state
    return state


def until(desk, is_reached=lambda making: not making["isBusy"]):
    while not is_reached((state := desk.ask("/api/edition")[1])["making"]):
        time.sleep(0.05)
    return state


def test_an_edited_deck_is_asked_about_before_anything_is_saved(tmp_path, cli, no_report):
    (tmp_path / "recipe.toml").write_text(TWO)
    cli("build", "recipe.toml", expect=0)
    edition = Edition(tmp_path)
    assert edition.state()["isBuilt"]
    cli("edit", "drop", "generated/round-trip/deck.json", "RT01", expect=0)
    for deck in (0, 1):
        edition.recipe.change(
            Set(["deck", deck, "shelf", 0, "grades", "easy"], "3", True), edition.state()["version"]
        )
    assert not edition.state()["isBuilt"]
    assert edition.make(edition.state()["version"], {}) == ["round-trip"]
    assert (tmp_path / "recipe.toml").read_text() == TWO and not edition.making.news["number"]


@pytest.mark.slow
def test_a_deck_that_a_daily_or_a_draft_uses_is_asked_about(tmp_path, cli, no_report):
    (tmp_path / "recipe.toml").write_text(TWO + DECK.format("masyu", 1))
    cli("build", "recipe.toml", "--jobs", "1", expect=0)
    dates = ["--start", "2027-01-04", "--until", "2027-01-04"]
    cli("export", "generated/round-trip/deck.json", "--format", "daily", *dates, "-o", "daily", expect=0)
    edition = Edition(tmp_path)
    fences = edition.deck("slitherlink")
    fences.sketch(load_deck(fences.path).entries[0].key).change(New("slitherlink", "4x4"), "")
    edition.recipe.change(Set(["seed"], "2", True), edition.state()["version"])
    assert edition.make(edition.state()["version"], {}) == ["round-trip", "slitherlink"]
    edition.recipe.change(Set(["deck", 0, "seed"], "1", True), edition.state()["version"])
    assert edition.make(edition.state()["version"], {}) == ["slitherlink"]


def test_progress_counts_a_deck_s_puzzles_and_never_runs_backwards(tmp_path, monkeypatch):
    monkeypatch.setattr(making, "_BETWEEN_UPDATES", -1)
    (tmp_path / "recipe.toml").write_text("seed = 1\n" + DECK.format("slitherlink", "3, medium = 2"))
    (recipe,), sent = Edition(tmp_path).checked().recipes, []
    generate(recipe, [], Context(progress=making._Sent(SimpleNamespace(send=sent.append))))
    assert {(news["task"], news["total"]) for news in sent} == {("making Slitherlink", 5)}
    counts = [news["done"] for news in sent]
    assert counts == sorted(counts) and {*counts} == {0, 1, 2, 3, 4}


@pytest.mark.parametrize(("name", "is_folder"), [("Vol. 2", True), ("loops-1.2", True), ("heart.txt", False)])
def test_a_new_name_is_a_folder_unless_it_has_an_extension(tmp_path, name, is_folder):
    with closing(Desk(tmp_path / name, 1, None)) as desk:
        assert isinstance(desk.opened, Edition) == (tmp_path / name).is_dir() == is_folder


def test_it_writes_nothing_through_a_link_that_leaves_its_folder(tmp_path):
    (folder := tmp_path / "edition").mkdir()
    (folder / "recipe.toml").write_text(TWO)
    (folder / "generated").symlink_to(tmp_path)
    edition = Edition(folder)
    with pytest.raises(InputError, match="leads out"):
        edition.make(edition.state()["version"], {})
    with pytest.raises(InputError, match="outside"):
        edition.deck("../../other")
    assert [*tmp_path.iterdir()] == [folder]


@pytest.mark.slow
def test_only_the_deck_that_was_asked_about_starts_again(start_desk, tmp_path, cli, no_report):
    (tmp_path / "recipe.toml").write_text(TWO)
    cli("build", "recipe.toml", expect=0)
    charts, fences = (tmp_path / "generated" / name / "deck.json" for name in ("round-trip", "slitherlink"))
    for path in (charts, fences):
        cli("edit", "set", path, "--id", loopdeck.load(path)[0].id, "note=mine", expect=0)
    desk, kept = start_desk(tmp_path, "."), fences.read_bytes()
    post(desk, "change", change={"type": "set", "path": ["deck", 0, "seed"], "value": "2", "is_typed": True})
    post(desk, "make", by_deck={"round-trip": "force"})
    assert until(desk)["isBuilt"] and b"mine" not in charts.read_bytes() and fences.read_bytes() == kept
    cli("edit", "undo", charts, expect=0)
    assert b"mine" in charts.read_bytes()

    for form, more in (("daily", {}), ("panels", {"width": "84mm"})):
        post(
            desk,
            "export",
            form=form,
            decks=["round-trip", "slitherlink"],
            start="2027-01-04",
            until="2027-01-05",
            **more,
        )
        assert until(desk)["making"]["end"] == "done"
        names = zipfile.ZipFile(io.BytesIO(desk.ask(f"/{form}.zip")[1])).namelist()
        assert {name[:10] for name in names if name[0] == "2"} == {"2027-01-04", "2027-01-05"}
    assert desk.ask("/generated/../recipe.toml")[0] == 404
    assert desk.ask("/generated/slitherlink/atlas.html", headers={"Cookie": ""})[0] == 403


@pytest.mark.slow
def test_making_stops_and_resumes_after_a_kill_with_the_same_bytes(start_desk, tmp_path, cli, no_report):
    (folder := tmp_path / "edition").mkdir()
    (folder / "recipe.toml").write_text(
        'seed = 1\ngenre = "slitherlink"\n[[shelf]]\nsize = "7x7"\ngrades = { hard = 40 }\n'
    )
    checkpoint, desk = folder / ".loopdeck-build.checkpoint", start_desk(tmp_path, "edition")
    post(desk, "make")
    until(desk, lambda _: checkpoint.exists())
    post(desk, "stop")
    assert until(desk)["making"]["end"] == "stopped" and not (folder / "generated").exists()
    post(desk, "make")
    until(desk, lambda making: "task" in making)
    workers = psutil.Process(desk.process.pid).children(recursive=True)
    desk.kill()
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in psutil.wait_procs(workers, timeout=20)[1])

    state = until(start_desk(tmp_path, "edition"))
    assert state["isBuilt"] and "Resuming" in state["making"]["notes"][0]
    cli("build", "edition/recipe.toml", "--out", "again", "--jobs", "1", expect=0)
    made, again = (out / "generated/slitherlink/deck.json" for out in (folder, tmp_path / "again"))
    assert made.read_bytes() == again.read_bytes()
