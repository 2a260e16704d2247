"""Imports go one way, the verifier stands alone, and a genre is all that a new game needs."""

import ast
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

import loopdeck
from loopdeck.deduce import cells, closure, regions, what_if
from loopdeck.genres import GENRES
from loopdeck.genres.borderless_walk.sampler import tour
from loopdeck.genres.clues import Blocked, Fixed, visit_open_cells
from loopdeck.model import Genre
from loopdeck.verify import rules as verifier_rules
from loopdeck.verify.rule import tally
from support import CHARTS, ROOT, RT

PACKAGE = ROOT / "pipeline" / "loopdeck"
#: A part may import only from itself and from earlier lines.
LAYERS = [
    {"_version", "_tuning", "errors", "words", "webpage", "verify"},
    {"model", "files"},
    {"canon", "sat", "drawing"},
    {"deduce"},
    {"genres"},
    {"deck"},
    {"formats"},
    {"stages", "export", "report"},
    {"run"},
    {"cli", "api"},
    {"__init__", "__main__"},
]
RANK = {part: rank for rank, parts in enumerate(LAYERS) for part in parts}
ONLY_IMPORTER = {
    "click": {"cli"},
    "rich": {"cli"},
    "pysat": {"sat"},
    "pysolvers": {"sat"},
    "typst": {"export"},
    "matplotlib": {"report"},
    "distributed": {"run"},
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level:
            assert node.level < len(path.relative_to(PACKAGE).parts), f"{path} reaches out of its folder"
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def test_imports_go_one_way():
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for top, *rest in imports(path):
            if part == "verify":
                assert top in sys.stdlib_module_names, f"{path} imports {top}"
            elif top == "loopdeck":
                assert rest[0] == part or RANK[rest[0]] < RANK[part], f"{path} imports {rest[0]}"
            assert part in ONLY_IMPORTER.get(top, {part}), f"{path} imports {top}"


def test_the_verifier_runs_with_nothing_else_installed(tmp_path):
    shutil.copytree(PACKAGE / "verify", tmp_path / "verify")
    script = (
        "import json, sys, verify; first = json.load(open(sys.argv[1], encoding='utf-8'))['puzzles'][0];"
        "print([[p.kind for p in verify.check_puzzle('round-trip', "
        "x)[1]] for x in (first, first | {'clues': {}})])"
    )
    shown = subprocess.check_output(
        [sys.executable, "-S", "-E", "-c", script, CHARTS], cwd=tmp_path, text=True
    )
    assert shown == "[[], ['not-unique']]\n"


@pytest.mark.parametrize("part", ["stages", "sat", "deduce", "model"])
def test_no_stage_knows_a_genre(part):
    for path in (PACKAGE / part).glob("*.py"):
        assert not any("genres" in name for name in imports(path))
        assert not re.search(r"round.?trip|borderless|genre\.name ==", path.read_text("utf-8"), re.I), path


@pytest.mark.parametrize("args", [["--help"], ["solve", RT + "3/2/0k2i"]], ids=["help", "solve"])
def test_quick_commands_import_nothing_heavy(args):
    log = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "loopdeck", *args],
        capture_output=True,
        text=True,
        check=True,
    )
    loaded = {line.split("|")[-1].strip().split(".")[0] for line in log.stderr.splitlines()}
    assert "click" in loaded
    assert loaded.isdisjoint({"pandas", "matplotlib", "numpy", "typst", "dask", "distributed", "rich"})


class SimpleLoop(Genre):
    """One loop through every open cell of a flat board."""

    name, title, prefix, noun = "simple-loop", "Simple Loop", "SL", "board"
    kinds = {"blocked": Blocked(), "fixed": Fixed()}  # noqa: RUF012
    default_size = (6, 6)

    def degrees(self, puzzle):
        return visit_open_cells(puzzle)

    def techniques(self):
        easy = (cells.GIVENS, cells.FULL_CELL, cells.TWO_EXITS)
        return (
            *easy,
            closure.NO_EARLY_CLOSURE,
            regions.BOTTLENECK,
            what_if.SHORT_WHAT_IF,
            what_if.LONG_WHAT_IF,
        )

    def sample(self, grid, wishes, rng, tried):
        return tour(grid, 2, rng)


def simple_loop_rules(board, clues):
    blocked = {board.cell(name) for name in clues["blocked"]}
    degrees = [tally(str(cell), links, 0 if cell in blocked else 2) for cell, links in board.at.items()]
    return degrees + [tally(name, board.link(name), 1) for name in clues["fixed"]]


def test_a_third_genre_needs_no_change_to_the_stages(monkeypatch, cli):
    monkeypatch.setitem(GENRES, "simple-loop", SimpleLoop())
    rule_file = SimpleNamespace(TORUS=False, MIN_SIDE=2, rules=simple_loop_rules)
    monkeypatch.setitem(verifier_rules.GENRES, "simple-loop", rule_file)

    loopdeck.generate("simple-loop", grades={"easy": 3, "medium": 3, "hard": 3}, seed=1).save("deck.json")
    cli("verify", "deck.json", "--jobs", 1, expect=0)
    levels = [line["level"] for line in cli("explain", "deck.json", "--json", expect=0).lines]
    assert levels == ["easy"] * 3 + ["medium"] * 3 + ["hard"] * 3
    assert all(len(board.to_dict()["solution"]) == 34 for board in loopdeck.load("deck.json"))
    with pytest.raises(loopdeck.Refused, match="dedupe: repeats a shape"):
        loopdeck.generate("simple-loop", size="4x3", count=10, seed=1)
