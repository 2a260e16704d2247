"""Imports go one way, the verifier stands alone, and a genre is all that a new game needs."""

import ast
import re
import shutil
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

from loopdeck.genres import GENRES
from support import CHARTS, ROOT, RT

PACKAGE = ROOT / "pipeline" / "loopdeck"
#: A part may import only from itself and from earlier lines.
LAYERS = [
    {"_version", "errors", "words", "verify"},
    {"model", "files", "schema", "workers"},
    {"sat", "deduce"},
    {"genres"},
    {"deck"},
    {"formats", "recipe"},
    {"generator", "publish"},
    {"edition"},
    {"jobs"},
    {"desk"},
    {"cli", "api"},
    {"__init__", "__main__"},
]
SIDES = ("top", "bottom", "left", "right")
#: Names of clues that a book has other uses for, so they leak only where a clue is looked up.
EVERYDAY = {"numbers", "black", "white", "arrows"}
RANK = {part: rank for rank, parts in enumerate(LAYERS) for part in parts}
ONLY_IMPORTER = {
    "click": {"cli"},
    "rich": {"cli"},
    "flask": {"desk"},
    "werkzeug": {"desk"},
    "pysat": {"sat"},
    "numba": {"deduce"},
    "typst": {"publish"},
    "matplotlib": {"publish"},
    "distributed": {"workers"},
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


def test_the_solver_has_rooms_and_its_engine_one_door():
    rooms = {"engine": 0, "techniques": 1, "solve": 2, "quick": 3, "words": 4}
    for path in PACKAGE.rglob("*.py"):
        folder, *inside = path.relative_to(PACKAGE).parts
        room = inside[0] if folder == "deduce" else None
        for _, _, other, *names in (parts for parts in imports(path) if parts[:2] == ["loopdeck", "deduce"]):
            assert rooms[other] <= rooms.get(room, len(rooms)), f"{path} imports {other}"
            assert other != "engine" or room == "engine" or len(names) == 1, f"{path} goes round the door"


def test_jobs_holds_commands_only():
    jobs, commands = (
        {path.name for path in (PACKAGE / part).glob("*.py")} for part in ("jobs", "cli/commands")
    )
    # `export --format daily`, `edit regrade`, and what the other edits say
    assert jobs - commands == {"regrade.py", "telling.py"}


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


def test_there_is_no_import_circle():
    paths = {
        ("loopdeck", *path.relative_to(PACKAGE).with_suffix("").parts): path for path in PACKAGE.rglob("*.py")
    }
    modules = {name[:-1] if name[-1] == "__init__" else name: path for name, path in paths.items()}
    graph = {
        name: {tuple(parts if tuple(parts) in modules else parts[:-1]) for parts in imports(path)}
        for name, path in modules.items()
    }
    assert ("loopdeck", "sat") in graph["loopdeck", "generator", "search", "prove"]
    TopologicalSorter(graph).prepare()


def leaks(source):
    """The genres, and the kinds of clue, that some Python names in its code rather than in its messages."""
    folders = {genre.folder.name for genre in GENRES.values()}
    # The sides of a board and its given links are there for any genre to use.
    names = {name for genre in GENRES.values() for name in (*genre.rules.kinds, *genre.rules.keys)}
    kinds = names - {*SIDES, "fixed", *EVERYDAY}
    found = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom):
            found |= folders & {*(node.module or "").split("."), *(alias.name for alias in node.names)}
        elif isinstance(node, ast.Constant):
            found |= {*GENRES, *folders, *kinds} & {node.value}
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", "") in ("of_kind", "places"):
            found |= {arg.value for arg in node.args if isinstance(arg, ast.Constant)}
        elif isinstance(node, ast.Compare) and getattr(node.left, "attr", "") == "kind":
            found |= names & {getattr(each, "value", None) for each in ast.walk(node)}
        elif isinstance(node, ast.Subscript) and re.search(
            "clues|fields|kinds|keys", ast.unparse(node.value)
        ):
            found |= EVERYDAY & {getattr(node.slice, "value", None)}
    return found


@pytest.mark.parametrize(
    "source",
    [
        "from loopdeck.genres.round_trip import RULES",
        "genre.name == 'round-trip'",
        "clues['blocked']",
        "puzzle.fields()['black']",
        "clue.kind == 'numbers'",
        "puzzle.of_kind('fixed')",
        "clue.kind in ('top', 'left')",
    ],
)
def test_a_leak_is_seen(source):
    assert leaks(source)


def test_only_a_genre_knows_its_name_and_its_kinds_of_clue():
    shared = [path for path in PACKAGE.rglob("*.py") if not {"genres", "rules"} & {*path.parent.parts[-2:]}]
    found = {path.relative_to(PACKAGE).as_posix(): leaks(path.read_text("utf-8")) for path in shared}
    published_headers = {
        path: {"blocked", "h", "v"} for path in ("formats/board_csv.py", "publish/report/table.py")
    }
    assert {path: names for path, names in found.items() if names} == published_headers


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
    assert loaded.isdisjoint({"pandas", "matplotlib", "numpy", "typst", "dask", "distributed", "flask"})


def test_solve_loads_neither_techniques_nor_samplers():
    script = "import sys, loopdeck.cli.commands.solve; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "loopdeck.genres.round_trip.sections" in loaded
    assert "filelock" not in loaded
    assert [name for name in loaded if name.startswith("loopdeck.deduce") or name.endswith(".sampler")] == []
