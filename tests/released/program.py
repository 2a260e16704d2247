"""Every call in the released Python manual. Run it in a copy of this folder."""

from pathlib import Path

import loopdeck

TINY = "https://puzz.link/p?roundtrip/3/2/0k2i"


def error_of(call):
    try:
        call()
    except loopdeck.LoopdeckError as error:
        return error
    raise AssertionError("no error was raised")


assert loopdeck.__version__[0].isdigit()

earlier = ["generated/charts/deck.json"]
deck = loopdeck.generate(
    "round-trip", size="5x4", count=2, seed=1, grade="easy", exclude=earlier, jobs=1, coverage=0.7, title="T"
)
assert isinstance(deck, loopdeck.Deck) and len(deck) == 2
assert [(board.id, board.explain(timeout=60)["level"]) for board in deck] == [
    ("RT01", "easy"),
    ("RT02", "easy"),
]
assert deck["RT02"].to_dict() == deck[1].to_dict()
assert deck.verify(timeout=60) == []
assert list(deck.table()["id"]) == ["RT01", "RT02"]
assert set(Path("puzzles.csv").read_text("utf-8-sig").splitlines()[0].split(",")) <= set(deck.table().columns)
assert "<svg" in deck._repr_html_()
deck.save("saved.json")
assert [board.to_dict() for board in loopdeck.load(Path("saved.json"))] == [board.to_dict() for board in deck]
assert {"id", "width", "height", "clues", "solution", "grade", "hints"} <= deck[0].to_dict().keys()

(card,) = loopdeck.generate("borderless-walk", count=1, seed=1, blocked=2)
assert len(card.to_dict()["clues"]["blocked"]) == 2

(built,) = loopdeck.build("sequel.toml", out="sequel", seed=3, force=True, jobs=1)
assert len(built) == len(loopdeck.load("sequel/generated/round-trip/deck.json")) == 2

(tiny,) = loopdeck.read(TINY)
assert isinstance(tiny, loopdeck.Board) and tiny.id == "board-1"
solved = tiny.solve(count=True, timeout=60)
assert (solved["id"], solved["verdict"], solved["count"]) == ("board-1", "unique", 1)
assert [sorted(links) for links in solved["solutions"]] == [["B1-B2", "B1-C1", "B2-C2", "C1-C2"]]
assert {"id", "level", "score", "steps"} <= tiny.explain().keys()
assert tiny.check("B1 C1 C2 B2 B1") == tiny.check("B1-C1 C1-C2 B2-C2 B1-B2") == []
assert {type(fault) for fault in tiny.check("B1 C1 C2 B2")} == {str}
assert "<svg" in tiny._repr_svg_() != tiny.with_answer()._repr_svg_()
assert len(loopdeck.read("generated/cards/boards.txt")) == 4

(loose,) = loopdeck.read("round-trip 3x3\nid: loose\n")
assert loose.solve()["verdict"] == "multiple"
assert isinstance(error_of(loose.explain), loopdeck.Refused)
assert isinstance(error_of(lambda: loopdeck.load("absent.json")), loopdeck.InputError)
assert isinstance(error_of(lambda: tiny.explain(timeout=1e-9)), loopdeck.Undecided)
