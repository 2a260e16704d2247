"""Files change all together or not at all, and nothing that matters is overwritten without a copy."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from loopdeck.errors import InputError
from loopdeck.files import history
from loopdeck.files.reading import read_bytes
from loopdeck.files.writing import ChangedMeanwhile, write_files

DECK = Path("deck.json")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def version(number):
    return b'{"format": "loopdeck/1", "n": %d}' % number


def tree():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file() and path.name != "lock"}


def kept(path=DECK):
    return [each.read_bytes() for each in history.earlier(path)]


@pytest.mark.parametrize("error", [PermissionError(13, "Access is denied"), KeyboardInterrupt()])
@pytest.mark.parametrize("after", [False, True], ids=["before the rename", "after it"])
@pytest.mark.parametrize("failing", range(4))
def test_a_failure_at_any_rename_changes_nothing(monkeypatch, failing, after, error):
    write_files({DECK: version(1), Path("gone"): b"1", Path("guide.pdf"): b"1"})
    before, rename, calls = tree(), os.replace, iter(range(99))

    def flaky(source, target):
        if next(calls) != failing:
            return rename(source, target)
        if after:
            rename(source, target)
        raise error

    monkeypatch.setattr(os, "replace", flaky)
    with pytest.raises((InputError, KeyboardInterrupt)):
        write_files({DECK: version(2), Path("gone"): None, Path("new/file"): b"2", Path("guide.pdf"): b"2"})
    assert tree() == before


def test_the_history_is_bounded_in_number_and_size(monkeypatch):
    monkeypatch.setattr(history, "MOST_VERSIONS", 30)
    for number in range(40):
        write_files({DECK: version(number)})
    assert kept() == [version(number) for number in range(38, 38 - history.MOST_VERSIONS, -1)]
    monkeypatch.setattr(history, "MOST_BYTES", 1)
    write_files({DECK: version(40)})
    assert kept() == [version(39)]


def test_only_decks_and_inputs_are_kept_and_only_when_they_change(capsys):
    page, boards = Path("atlas.html"), Path("boards.csv")
    for _ in range(2):
        write_files({DECK: version(1), page: b"1", boards: b"1"})
    assert not Path(history.FOLDER).exists() and not capsys.readouterr().err
    read_bytes(boards)
    write_files({DECK: b"no deck", page: b"2", boards: b"2"})
    assert [kept(), kept(page), kept(boards)] == [[version(1)], [], [b"1"]]
    said = capsys.readouterr().err
    assert all(str(history.earlier(path)[0]) in said for path in (DECK, boards))


@pytest.mark.parametrize("old", [version(1).decode().encode("utf-16"), b"<<<<<<< HEAD\n" + version(1)[:26]])
def test_a_deck_is_known_in_any_state(old):
    DECK.write_bytes(old)
    write_files({DECK: b"<!doctype html>"})
    assert kept() == [old]


def test_a_link_is_followed_and_the_mode_kept():
    write_files({Path("real/deck.json"): version(1)})
    Path("real/deck.json").chmod(0o640)
    DECK.symlink_to("real/deck.json")
    write_files({DECK: version(2)})
    assert DECK.is_symlink() and DECK.stat().st_mode & 0o777 == 0o640
    assert kept(Path("real/deck.json")) == kept() == [version(1)]


def modes():
    return {path.stat().st_mode & 0o777 for path in tree()}


def test_no_copy_is_more_readable_than_its_original(monkeypatch):
    for number in range(2):
        write_files({DECK: version(number)})
    DECK.chmod(0o600)
    seen = set()
    monkeypatch.setattr(os, "fsync", lambda file: seen.add(os.fstat(file).st_mode & 0o777))
    write_files({DECK: version(2), history.folder_of(DECK) / "draft.txt": b"a draft"})
    assert len(tree()) == 4 and modes() == seen == {0o600}
    DECK.unlink()
    write_files({DECK: version(1)})
    assert modes() == {0o600}


def test_a_copy_that_cannot_have_its_originals_group_gives_its_own_nothing(monkeypatch):
    if os.geteuid():
        pytest.skip("only root can give a file to any group")
    write_files({DECK: version(1)})
    os.chown(DECK, -1, 4242)
    DECK.chmod(0o640)
    write_files({DECK: version(2)})
    assert {path.stat().st_gid for path in tree()} == {4242} and modes() == {0o640}

    def refuse(*_, **__):
        raise PermissionError

    monkeypatch.setattr("shutil.chown", refuse)
    write_files({DECK: version(3)})
    assert DECK.stat().st_mode & 0o777 == history.earlier(DECK)[0].stat().st_mode & 0o777 == 0o600


def test_a_missing_drive_is_named(monkeypatch):
    monkeypatch.setattr("loopdeck.files.writing.exists", lambda path: False)
    with pytest.raises(InputError, match="there is no drive"):
        write_files({DECK: version(1)})


def test_a_file_that_changed_meanwhile_stops_the_whole_set():
    DECK.write_bytes(version(2))
    with pytest.raises(ChangedMeanwhile):
        write_files({DECK: version(3), Path("guide.pdf"): b"3"}, unchanged={DECK: version(1)})
    assert tree() == {DECK: version(2)}


def test_the_parts_of_a_killed_run_are_cleared_but_not_those_of_a_live_one():
    script = (
        "import os, pathlib; from loopdeck.files.writing import write_files;"
        "os.fsync = lambda _: input('staged\\n'); write_files({pathlib.Path('RT01.svg'): b'1'})"
    )
    Path("mine.part").write_text("not Loopdeck's")
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as run:
        assert run.stdout.readline().strip() == b"staged"
        live = set(Path().glob(".*.part"))
        Path(".RT02.svg.4242.7.part").write_text("as the first version named them")
        write_files({Path("other"): b"1"})
        assert set(Path().glob(".*.part")) == live != set()
        run.kill()
    write_files({Path("other"): b"1"})
    assert sorted(os.listdir()) == ["mine.part", "other"]
