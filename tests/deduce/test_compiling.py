"""Compiled code is made once, says so, and needs no place to be kept."""

import errno
import os
import shutil
import subprocess
import sys

import pytest

import loopdeck
from loopdeck.deduce.quick import compiled, sheet
from loopdeck.deduce.quick.compiling import compiled_for
from support import CHARTS, ROOT, RT

GENERATE = ("generate", "slitherlink", "--size", "6x6", "--grade", "hard", "--count", 2, "--seed", 1)
TINY = RT + "3/2/0k2i"


def run(*args, statuses=(0, 1), **variables):
    """What a command prints to standard error, with each module that it imports."""
    command = [sys.executable, "-X", "importtime", "-m", "loopdeck", *map(str, args)]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | variables)
    assert done.returncode in statuses and "Traceback" not in done.stderr
    return done.stderr


def test_what_is_loaded_beforehand_serves_every_game():
    for genre in ("round-trip", "borderless-walk", "masyu", "slitherlink"):
        loopdeck.generate(genre, size="5x5", grade="medium", count=1, seed=1, jobs=1)
    assert {len(each.signatures) for each in (*compiled.load(), sheet.load())} == {1}


def test_a_full_disk_only_keeps_the_code_from_being_kept(monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def doubled(number):
        return 2 * number

    monkeypatch.setattr("numba.core.caching.IndexDataCacheFile.save", refuse)
    assert compiled_for(doubled, 0)(21) == 42


def test_with_compiling_switched_off_it_says_so(tmp_path):
    log = run(*GENERATE, "-o", tmp_path / "deck.json", NUMBA_DISABLE_JIT="1", statuses=(2,))
    assert "NUMBA_DISABLE_JIT forbids; unset it" in log


@pytest.mark.parametrize(
    "args",
    [["--help"], ["solve", TINY], ["verify", CHARTS], ["check", TINY, "A1 B1 B2 A2 A1"]],
    ids=lambda args: args[0],
)
def test_commands_that_make_no_puzzle_do_not_load_it(args):
    log = run(*args)
    assert "click" in log and "numba" not in log


@pytest.mark.slow
def test_an_install_with_nowhere_to_keep_it_says_that_it_compiles_and_makes_the_same_deck(tmp_path):
    package = tmp_path / "site" / "loopdeck"
    shutil.copytree(ROOT / "pipeline" / "loopdeck", package, ignore=shutil.ignore_patterns("__pycache__"))
    # A file in a folder's place stops even root, which permissions do not.
    blocked = package / "deduce" / "quick" / "compiled" / "__pycache__"
    blocked.touch()
    nowhere = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), str(blocked))
    cold = run(
        *GENERATE, "--jobs", 1, "-o", tmp_path / "cold.json", PYTHONPATH=str(package.parent), **nowhere
    )
    warm = run(*GENERATE, "--jobs", 1, "-o", tmp_path / "warm.json")
    assert (cold.count("Compiling"), warm.count("Compiling")) == (1, 0)
    assert (tmp_path / "cold.json").read_bytes() == (tmp_path / "warm.json").read_bytes()
