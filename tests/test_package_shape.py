"""Imports go one way, the verifier stands alone, and a genre is all that a new game needs."""

import ast
import re
import shutil
import subprocess
import sys

import pytest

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
    {"jobs"},
    {"cli", "api"},
    {"__init__", "__main__"},
]
RANK = {part: rank for rank, parts in enumerate(LAYERS) for part in parts}
ONLY_IMPORTER = {
    "click": {"cli"},
    "rich": {"cli"},
    "pysat": {"sat"},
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


@pytest.mark.parametrize("part", ["sat", "deduce", "model"])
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
    assert loaded.isdisjoint({"pandas", "matplotlib", "numpy", "typst", "dask", "distributed"})
