"""Undo and redo, and what keeps a file from being changed at all."""

import shutil
from pathlib import Path

import pytest

import loopdeck
from loopdeck.files import history
from support import edit_json, read_json


def test_redo_goes_forward_through_what_undo_went_back_through(cli, small):
    assert "nothing to redo" in cli("edit", "redo", small, expect=1).err
    versions = [small.read_bytes()]
    for verb in ("pin", "unpin", "pin", "unpin", "drop"):  # some versions are alike
        cli("edit", verb, small, "RT02", expect=0)
        versions.append(small.read_bytes())
    for _ in range(2):
        for content in reversed(versions[:-1]):
            assert "Warning" not in cli("edit", "undo", small, expect=0).err
            assert small.read_bytes() == content
        for content in versions[1:]:
            loopdeck.redo(small)
            assert small.read_bytes() == content
        cli("edit", "redo", small, expect=1)


@pytest.mark.parametrize("change", ["edit", "by hand"])
def test_a_change_after_an_undo_ends_the_redoing_but_loses_nothing(cli, small, change):
    cli("edit", "drop", small, "RT01", expect=0)
    dropped = small.read_bytes()
    cli("edit", "undo", small, expect=0)
    if change == "edit":
        cli("edit", "pin", small, "RT02", expect=0)
    else:
        edit_json(small, lambda deck: deck.update(title="By hand"))
    now = small.read_bytes()
    place = cli("edit", "redo", small, expect=1).err.split()[-1]
    assert (small.read_bytes(), Path(place).read_bytes()) == (now, dropped)


@pytest.mark.parametrize("change", ["by hand", "copied over", "no longer JSON"])
def test_undo_says_that_it_takes_an_outside_change_and_redo_brings_it_back(cli, small, cards, change):
    first = small.read_bytes()
    cli("edit", "pin", small, "RT01", expect=0)
    if change == "by hand":
        edit_json(small, lambda deck: deck.update(title="By hand"))
    else:
        small.write_bytes(cards.read_bytes()[: None if change == "copied over" else 500])
    changed = small.read_bytes()
    assert "has changed since that edit" in cli("edit", "undo", small, expect=0).err
    assert small.read_bytes() == first
    cli("edit", "redo", small, expect=0)
    assert small.read_bytes() == changed


def test_undo_brings_back_a_deleted_deck(cli, small):
    first = small.read_bytes()
    cli("edit", "pin", small, "RT01", expect=0)
    small.unlink()
    cli("edit", "undo", small, expect=0)
    cli("edit", "redo", small, expect=1)
    assert small.read_bytes() == first


@pytest.mark.parametrize("alike", [True, False], ids=["one edit", "many edits"])
def test_undoing_never_costs_an_older_version(cli, small, alike, monkeypatch):
    monkeypatch.setattr(history, "MOST_VERSIONS", 8)
    first = small.read_bytes()
    cli("edit", "drop", small, "RT01", expect=0)
    for number in range(history.MOST_VERSIONS + 5):
        cli("edit", "set", small, f"title=Try {0 if alike else number}", expect=0)
        cli("edit", "undo", small, expect=0)
    assert len(history.versions(small)) == 1 + (1 if alike else history.MOST_VERSIONS + 1)
    cli("edit", "undo", small, expect=0)
    assert small.read_bytes() == first


@pytest.mark.slow
def test_many_small_edits_do_not_push_out_a_drop(cli, small):
    first = small.read_bytes()
    cli("edit", "drop", small, "RT01", expect=0)
    for verb in ["pin", "unpin"] * 20:
        cli("edit", verb, small, "RT02", expect=0)
    said = [cli("edit", "undo", small, expect=0).err for _ in range(41)]
    assert small.read_bytes() == first and "end of the history" not in "".join(said)


def test_the_end_of_a_full_history_is_announced(cli, small, monkeypatch):
    monkeypatch.setattr(history, "MOST_VERSIONS", 2)
    for number in range(3):
        cli("edit", "set", small, f"title=Try {number}", expect=0)
    said = [cli("edit", "undo", small, expect=status).err for status in (0, 0, 1)]
    assert ["end of the history" in each for each in said] == [False, True, True]


def test_what_an_older_history_last_undid_can_be_redone(cli, small):
    history.folder_of(small).mkdir(parents=True)
    undone = Path(shutil.copy(small, history.folder_of(small) / "0002-undone.json"))
    edit_json(undone, lambda deck: deck.update(title="Undone"))
    cli("edit", "redo", small, expect=0)
    assert read_json(small)["title"] == "Undone"


@pytest.mark.parametrize(
    "command",
    ["edit drop D RT01", "edit undo D", "replace D RT01", "design D -o D", "generate rt --size 4x4 -o D"],
)
def test_a_read_only_deck_is_not_changed(cli, small, command):
    cli("edit", "pin", small, "RT02", expect=0)
    small.chmod(0o444)
    before = small.read_bytes(), history.versions(small)
    assert "deck.json: is read-only" in cli(*command.replace("D", str(small)).split(), expect=2).err
    assert (small.read_bytes(), history.versions(small)) == before


@pytest.mark.slow
def test_a_read_only_deck_builds_only_as_it_is(cli, built):
    built.chmod(0o444)
    before = built.read_bytes()
    cli("build", "r.toml", "--jobs", 1, expect=0)
    assert "is read-only" in cli("build", "r.toml", "--seed", 2, expect=2).err
    assert built.read_bytes() == before
