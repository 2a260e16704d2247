"""The desk without its page: saving, the analysis, and what it refuses."""

from queue import SimpleQueue
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import psutil
import pytest

import loopdeck
from loopdeck.cli.commands.desk import _open
from loopdeck.files import history
from support import TINY

TYPED = "# For Zoë\nround-trip 4x4\ntop: 4 . . 2  # the first idea\n"
BOARD = "round-trip 4x4"


@pytest.fixture(scope="module")
def desk(start_desk, tmp_path_factory):
    folder = tmp_path_factory.mktemp("outer") / "desk"
    folder.mkdir()
    return start_desk(folder, "s.txt")


def test_it_prints_its_address_makes_its_sketch_and_listens_only_locally(desk):
    assert desk.address.startswith(f"http://127.0.0.1:{desk.port}/?secret=") and loopdeck.read(
        desk.folder / "s.txt"
    )
    sockets = psutil.Process(desk.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Cookie": ""}, 403),
        ({"Host": "puzzles.example"}, 403),
        ({"Host": "127.0.0.1.example:80"}, 403),
        ({"Origin": "https://puzzles.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Content-Type": "text/plain"}, 415),
        ({"Content-Length": "100000000"}, 413),
        ({"Transfer-Encoding": "chunked"}, 411),
    ],
)
def test_strangers_and_oversized_requests_change_nothing(desk, headers, status):
    before = (desk.folder / "s.txt").read_bytes()
    body = {"change": {"type": "new", "genre": "masyu", "size": "9x2"}}
    assert desk.ask("/api/change", body, headers)[0] == status
    assert (desk.folder / "s.txt").read_bytes() == before
    if status == 403:
        assert desk.ask("/", headers=headers)[0] == desk.ask("/api/state", headers=headers)[0] == 403


def test_only_this_run_s_secret_opens_it_and_each_desk_has_its_own_cookie(desk, start_desk, tmp_path):
    other, browser = (
        start_desk(tmp_path, "--genre", "masyu"),
        build_opener(HTTPCookieProcessor(), ProxyHandler({})),
    )
    for each in (desk, other):
        browser.open(each.address).close()
    for each in (desk, other):
        browser.open(f"{each.origin}api/state").close()
    theirs = other.address.partition("=")[2]
    assert desk.ask(f"/?secret={theirs}", headers={"Cookie": ""})[0] == 403
    assert desk.ask("/?secret=%C3%AB", headers={"Cookie": f"loopdeck-desk-{desk.port}={theirs}"})[0] == 403
    assert other.change("load", text="B . .\n. . .\n. . B\n")["sheet"]["kind"] == "masyu 3x3"


def test_a_file_of_rows_with_no_heading_takes_the_genre_that_is_given(start_desk, tmp_path):
    (tmp_path / "rows.txt").write_text("B . .\n. . .\n. . B\n")
    desk = start_desk(tmp_path, "rows.txt", "--genre", "masyu")
    assert desk.ask("/api/state")[1]["sheet"]["kind"] == "masyu 3x3"


def test_the_browser_is_not_given_the_secret_on_its_command_line(tmp_path, monkeypatch):
    opened = SimpleQueue()
    monkeypatch.setattr("webbrowser.open", opened.put)
    _open("http://127.0.0.1:1/?secret=hush", tmp_path)
    (page,) = tmp_path.iterdir()
    assert opened.get() == page.as_uri() and "hush" in page.read_text()


def test_it_writes_no_deck_outside_its_folder(desk):
    version, outer = desk.change("load", text=TINY)["version"], desk.folder.parent
    (desk.folder / "way-out").symlink_to(outer)
    for name in ("../d.json", str(outer / "d.json"), "way-out/d.json", "s.txt", ".hidden/d.json", "d\0.json"):
        assert desk.ask("/api/keep", {"version": version, "deck": name})[0] == 400
    assert [*outer.iterdir()] == [desk.folder]
    assert desk.ask("/api/keep", {"version": "older", "deck": "d.json"})[0] == 409
    assert desk.ask("/api/keep", {"version": version, "deck": "d.json"})[0] == 200
    assert "repeats" in desk.ask("/api/keep", {"version": version, "deck": "d.json"})[1]["error"]
    assert loopdeck.load(desk.folder / "d.json").verify() == []


def test_a_pasted_name_is_not_read_as_a_file(desk):
    (desk.folder / "other.txt").write_text(TINY)
    assert "no board found" in desk.change("load", text="other.txt", expect=400)["error"]


def test_a_theme_cannot_name_a_file(desk):
    desk.change("load", text=TINY)
    assert "unknown key 'exclude'" in desk.finish(settings=["exclude=['../d.json']"])["refusal"]


@pytest.mark.slow
def test_a_kill_loses_nothing_and_what_was_typed_is_kept(start_desk, tmp_path):
    (sketch := tmp_path / "s.txt").write_text(TYPED, "utf-8")
    desk = start_desk(tmp_path, "s.txt")
    desk.change("put", BOARD, place="left:1", key="4")
    desk.change("draw", BOARD, links=["A4-B4"], on=True)
    (worker,) = [
        each for each in psutil.Process(desk.process.pid).children() if "spawn_main" in str(each.cmdline())
    ]
    desk.kill()
    psutil.wait_procs([worker], timeout=2)
    assert sketch.read_text("utf-8").startswith("# For Zoë\n")
    assert [file.read_text("utf-8") for file in history.folder_of(sketch).glob("found-*")] == [TYPED]
    desk = start_desk(tmp_path, "s.txt")
    sheet = desk.ask("/api/state")[1]["sheet"]
    assert (sheet["typed"], sheet["drawn"]) == ({"top:A": "4", "top:D": "2", "left:1": "4"}, ["A4-B4"])
    desk.change("step", way="undo")
    desk.change("step", way="undo")
    assert sketch.read_text("utf-8") == TYPED
    assert desk.change("step", way="redo")["sheet"]["typed"]["left:1"] == "4"
    assert not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE


def test_a_change_is_added_to_what_someone_else_saved(desk):
    sketch = desk.folder / "s.txt"
    sketch.write_text(TYPED, "utf-8")
    assert desk.change("put", BOARD, place="left:1", key="3")["sheet"]["typed"].keys() > {"top:A", "left:1"}
    for text, status, cause in (("masyu 4x4\n", 409, "another board"), (f"{BOARD}\ntop: 9\n", 400, "line 2")):
        sketch.write_text(text)
        assert cause in desk.change("put", BOARD, place="left:1", key="2", expect=status)["error"]
        assert sketch.read_text() == text


def test_symmetry_marks_a_partner_or_gives_it_the_loop_s_clue(desk):
    board = desk.change("new", genre="slitherlink", size="3x3")["sheet"]["kind"]

    desk.change("symmetric", board, name="half-turn")

    def put(place, key):
        return desk.change("put", board, place=place, key=key)["sheet"]["typed"]

    assert put("A1", "3") == {"A1": "3", "C3": "*"}
    assert put("C3", "") == {}
    desk.change("paint", board, faces=[0, 1], on=True)
    assert put("A1", "3") == {"A1": "3", "C3": "0"}
    assert desk.change("new", genre="slitherlink", size="3x2")["symmetry"] == "half-turn"
    assert "square board" in desk.change("symmetric", "slitherlink 3x2", name="diagonal", expect=409)["error"]
    desk.change("symmetric", "slitherlink 3x2", name="none")


def test_the_advice_is_true(desk):
    desk.change("load", text=f"{BOARD}\ntop: 4 . . 2\nleft: 4 . . .\n")
    found, solved = desk.findings(), loopdeck.read(desk.folder / "s.txt")[0].solve(count=True, forced=True)
    assert (found["verdict"], found["count"], found["forced"]) == (
        "multiple",
        solved["count"],
        solved["forced"],
    )
    assert {*found["easy"]["on"]} <= {*found["expert"]["on"]} <= {*found["forced"]["on"]}
    offered = [each["clue"] for each in found["remedy"]["clues"]]
    desk.change("clues", BOARD, clues=offered[:1] if found["remedy"]["anyOne"] else offered, on=True)
    found = desk.findings()
    assert found["grade"]["level"] == loopdeck.read(desk.folder / "s.txt")[0].explain()["level"]
    desk.change("draw", BOARD, links=found["forced"]["on"], on=True)
    desk.change("fill", BOARD)
    desk.change("clues", BOARD, clues=[desk.findings()["spare"]["clues"][0]["clue"]], on=False)
    assert desk.findings("verdict")["verdict"] == "unique"
    desk.change("load", text=f"{BOARD}\ntop: 0 . . 2\nleft: 4 . . .\n")
    assert {each["place"] for each in desk.findings()["conflict"]["clues"]} == {"top:A", "left:1"}


def test_totals_that_cannot_be_and_a_picture_in_pieces_are_named(desk):
    desk.change("load", text="borderless-walk 3x3\nH: 0\nV: 0\n")
    assert [each["place"] for each in desk.findings()["conflict"]["clues"]] == ["h", "v"]
    desk.change("load", text="slitherlink 3x2\npicture:\n#.#\n#.#\n")
    assert "Join its pieces" in desk.findings("drawing")["drawing"]["words"]


def test_a_board_that_runs_out_of_time_says_so(start_desk, tmp_path):
    assert start_desk(tmp_path, "--timeout", "1e-9").findings() == {"verdict": "undecided", "forced": None}
    assert not [*tmp_path.iterdir()]


def test_a_board_gives_its_link_and_picture(desk):
    desk.change("load", text=TINY)
    assert desk.ask("/link") == (200, b"https://puzz.link/p?roundtrip/3/2/0k2i")
    assert desk.ask("/picture")[1].startswith(b"\x89PNG")


def test_a_file_that_it_cannot_set_is_left_alone(cli, tmp_path):
    (tmp_path / "two.txt").write_text(TINY + TINY)
    assert "holds 2 boards" in cli("desk", "two.txt", "--no-open", expect=2).err
    assert "no such deck" in cli("desk", "missing.json", "--no-open", expect=2).err
    assert [file.name for file in tmp_path.iterdir()] == ["two.txt"]
