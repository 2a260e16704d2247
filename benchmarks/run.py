"""Loopdeck beside its peers. Every figure is a whole process, and every ratio comes from this one run.

python benchmarks/run.py [SUITE ...]
"""

import compileall
import sys
import tempfile
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path

import loopdeck
from books import books
from clicks import clicks
from generation import TINY, compiling, giant, insights, tatham, yajilin
from harness import measure
from looks import large, mix, themes
from patterns import patterns, setters, shapes
from preview import preview
from verdicts import verdicts
from volume import memory, publishing, scaling

SUITES: dict[str, Callable[[], None]] = {
    suite.__name__: suite
    for suite in (
        *(tatham, giant, yajilin, verdicts, compiling, insights),
        *(themes, large, mix, patterns, setters, shapes, scaling, publishing, memory, books, clicks, preview),
    )
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SUITES):
        sys.exit(f"unknown suite {unknown.pop()!r}; choose from {', '.join(SUITES)}")
    compileall.compile_dir(Path(loopdeck.__file__).parent, quiet=1)  # as an installed copy would be
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        measure(TINY)  # fills Numba's cache, so that only `compiling` pays for that
        for name in dict.fromkeys(sys.argv[1:] or SUITES):
            SUITES[name]()
