"""Every call that this release added to the Python manual. Run it in a copy of this folder."""

import warnings
from pathlib import Path

import loopdeck

TINY = "https://puzz.link/p?roundtrip/3/2/0k2i"
SPRING = "generated/spring/deck.json"


def ids(deck):
    return [board.id for board in deck]


deck = loopdeck.load(SPRING)
assert ids(deck) == ["RT01", "RT02", "RT03", "RT05", "RT06", "RT07", "RT08"]

flag = loopdeck.design(
    "round-trip 5x4\nid: flag\nloop: A1 E1 E3 B3 B4 A4 A1", count=2, seed=1, grade="easy", pick=2, jobs=1
)
assert ids(flag) == ["flag"]
assert ids(loopdeck.design(["chart-sketches.txt"], seed=1, fixed={"max": 3})) == ["flag", "places"]

edited = deck.drop("RT01", "RT03").add(flag, TINY, skip_broken=False, timeout=60)
edited = edited.move("flag", before="RT02").move("RT02", after="RT05").rename("RT06", "six")
assert ids(edited)[:4] == ["flag", "RT05", "RT02", "six"] and len(edited) == 7 == len(deck)
edited = edited.set("flag", title="Hoist").set(imprint="Number 1").unpin("RT02").pin("flag", "six")
assert edited["flag"].to_dict()["title"] == "Hoist"
assert [board.id for board in edited if board.to_dict().get("pinned")] == ["flag", "six"]
assert sorted(ids(edited.sort())) == sorted(ids(edited))
assert ids(edited.renumber()) == [f"RT0{number}" for number in range(1, 8)]
assert deck.regrade("RT02", hints=True)["RT02"].to_dict()["hints"] != deck["RT02"].to_dict()["hints"]
fresh = deck.replace("RT01", grade="easy", seed=1, loose=True, jobs=1)
assert fresh["RT01"].to_dict()["solution"] != deck["RT01"].to_dict()["solution"]

deck.save("edition.json")
before = Path("edition.json").read_bytes()
edited.save("edition.json")
assert ids(loopdeck.load("edition.json")) == ids(edited)
assert loopdeck.undo("edition.json") is None
assert Path("edition.json").read_bytes() == before

pictures = loopdeck.export("edition.json", "svg", "pictures", ids="RT02")
assert [file.name for file in pictures] == ["RT02.svg", "RT02-answer.svg"]
kit = loopdeck.export("edition.json", "pdf", "kit", ids=["RT01"], large_print=True, paper="letter")
assert {file.name for file in kit} == {"players.pdf", "guide.pdf"}
(book,) = loopdeck.export("edition.json", "book", "book.pdf", book="book.toml")
assert book.samefile("book.pdf")
site = loopdeck.export(
    "edition.json", "daily", "site", start="2027-01-04", until="2027-01-04", url="https://example.org/"
)
assert {file.name for file in site} == {"2027-01-04.html", "index.html", "feed.xml", "schedule.csv"}

(built,) = loopdeck.build("spring.toml", top_up=True, playtest="reports/kept-times.csv", jobs=1)
assert len(built) == 8 and set(ids(deck)) < set(ids(built))

Path("old.txt").write_bytes("round-trip 3x2\nid: café\ntop: 0 . .\nleft: 2 .\n".encode("cp1252"))
with warnings.catch_warnings(record=True) as doubts:
    warnings.simplefilter("always")
    assert ids(loopdeck.read("old.txt")) == ["café"]
assert [doubt.category for doubt in doubts] == [loopdeck.LoopdeckWarning]
