"""A theme that counting rules out is refused before any try. Any other says what is rejecting its tries."""

import io
from collections import Counter
from itertools import count, product

import pytest
from rich.console import Console

import loopdeck
from loopdeck.cli import progress
from loopdeck.generator.curate.pool import check_possible
from loopdeck.recipe.shelf import read_shelf
from support import BORDERLESS_WALK, ROUND_TRIP, _flat_loops, _tours


def is_refused(genre, **keys):
    try:
        check_possible(read_shelf(genre, keys, 1).demands[0][0])
    except loopdeck.Refused:
        return True
    return False


def exactly(share):
    return {"min": share, "max": share}


def counts(loop):
    """The cells, crossings and turns of a loop of link names."""
    links = [link.split("-") for link in loop]
    ends = Counter(cell for link in links for cell in link)
    across = Counter(cell for a, b in links if a[1:] == b[1:] for cell in (a, b))
    return len(ends), [*ends.values()].count(4), [*across.values()].count(1)


def touches_all_sides(clues):
    return all(clues[side][end] for side in ("top", "left") for end in (0, -1))


@pytest.mark.parametrize(
    ("genre", "settings", "cause"),
    [
        ("round-trip", "size=6x6 turns=1 crossings=5", "5 or more crossings on this board turns at no more"),
        ("round-trip", "size=26x26 turns=0.9 crossings=100", "turns at no more than 0.852"),
        ("round-trip", "size=6x6 turns={max=0.2} crossings=9", "turns at no less than 0.286"),
        ("round-trip", "size=5x5 turns=1 coverage=0.9", "turns at no more than 0.87"),
        ("round-trip", "size=4x4 turns={min=0.51,max=0.52}", "an even number of turns"),
        ("round-trip", "size=5x5 coverage=1 crossings=0", "add up to an even number"),
        ("round-trip", "size=6x6 coverage={max=0.4} crossings=0", "at least 20"),
        ("round-trip", "size=4x4 coverage={min=0.51,max=0.52}", "a whole number of cells"),
        ("round-trip", "size=6x6 values=[0]", "rectangle can be the one answer, and that cannot have a cov"),
        ("round-trip", "size=4x4 values=[0,1,9] crossings=1", "has no crossing"),
        ("round-trip", "size=4x4 values=[0] turns=0.5", "only 4 turns"),
        ("borderless-walk", "size=5x5 blocked=0 turns=0.9", "turns at no more than 0.8 "),
        ("borderless-walk", "size=4x4 turns={max=0.1}", "turns at no less than 0.125"),
    ],
)
def test_a_theme_that_counting_rules_out_is_refused_without_a_try(cli, monkeypatch, genre, settings, cause):
    monkeypatch.delattr("loopdeck.generator.search.attempt.attempts")
    flags = [f"--set={setting}" for setting in settings.split()]
    assert cause in cli("generate", genre, *flags, "--jobs", 1, "-o", "deck.json", expect=1).err


@pytest.mark.parametrize(("width", "height"), [(2, 2), (5, 2), (3, 3), (4, 4), (5, 4)])
def test_no_loop_of_a_chart_is_ruled_out(width, height):
    loops = _flat_loops(width, height)
    for used, crossings, turns in {counts(loop) for loop in loops if touches_all_sides(loops[loop])}:
        shares = {"coverage": exactly(used / (width * height)), "turns": exactly(turns / used)}
        assert not is_refused(ROUND_TRIP, size=f"{width}x{height}", crossings=crossings, **shares)


@pytest.mark.parametrize(
    ("width", "height", "blocked"),
    [(3, 3, ()), (4, 3, ()), (5, 3, ("A1",)), (3, 3, ("A1", "B1", "C1", "A2", "B2", "C2"))],
)
def test_no_loop_of_a_card_is_ruled_out(width, height, blocked):
    shares = {turns / used for used, _, turns in map(counts, _tours(width, height, blocked))}
    assert shares
    for share in shares:
        assert not is_refused(
            BORDERLESS_WALK, size=f"{width}x{height}", blocked=len(blocked), turns=exactly(share)
        )


def test_zeros_alone_settle_only_rectangles():
    loops = _flat_loops(4, 4)
    zeros = {
        loop: {(side, n) for side, n in product(("top", "left"), range(4)) if not clues[side][n]}
        for loop, clues in loops.items()
    }
    for loop, own in zeros.items():
        is_unique = not any(own <= others for other, others in zeros.items() if other != loop)
        assert is_unique == (counts(loop)[2] == 4)
    assert not is_refused(ROUND_TRIP, size="4x4", values=[0])
    assert not is_refused(ROUND_TRIP, size="6x6", values=[0], fixed={"max": 20})


@pytest.fixture
def a_second_a_glance(monkeypatch):
    """A clock that moves on a second whenever the progress display looks at it."""
    monkeypatch.setattr(progress, "time", type("Clock", (), {"monotonic": count().__next__}))


@pytest.mark.slow
def test_a_log_says_what_is_rejecting_the_tries(cli, monkeypatch, a_second_a_glance):
    monkeypatch.setattr("loopdeck.generator.curate.pool.patience", lambda order: 8)
    command = "generate round-trip --size 4x4 --count 1 --seed 1 --set values=[3] --set clue_count=1 --jobs 1"
    first = cli(*command.split(), "-o", "deck.json", expect=1).err.splitlines()[:3]
    assert any("4x4 charts: 0 of 2; " in line and "rejected, most by climb: " in line for line in first)


def test_a_terminal_says_so_until_something_is_found(a_second_a_glance):
    def screen():
        Console(file=(text := io.StringIO()), width=80).print(shown.bar)
        return text.getvalue()

    shown, rejected = progress._Bar(), Counter({"wind: wrong turns": 9, "sample: [misses] a side": 1})
    for _ in range(3):
        shown.update("charts", 0, 2, rejected)
    assert "10 rejected, most by wind: wrong turns (9), sample: [misses] a side (1)" in screen()
    shown.update("charts", 1, 2, rejected)
    assert "rejected" not in screen()
