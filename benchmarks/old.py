"""An earlier Loopdeck to race against, taken from this repository's history."""

import compileall
import subprocess
import sys
from functools import cache
from pathlib import Path

from harness import Command, measure, with_variable

COMMIT = "fd66452"
REPOSITORY = Path(__file__).resolve().parents[1]


@cache
def old_loopdeck() -> Command | None:
    """Its command, on this interpreter and these libraries; None if the commit cannot be had."""
    archive = ("git", "-C", REPOSITORY, "archive", COMMIT, "pipeline")
    try:
        tar = subprocess.run(archive, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        print(f"\nNothing is timed beside commit {COMMIT}: that needs git, and a clone with full history.")
        return None
    folder = Path(COMMIT).resolve()
    folder.mkdir()
    subprocess.run(("tar", "-x", "-C", folder), input=tar, check=True)
    compileall.compile_dir(folder, quiet=1)
    python = with_variable("PYTHONPATH", folder / "pipeline", (sys.executable,))
    imported = measure((*python, "-c", "import loopdeck; print(loopdeck.__file__)")).output.strip()
    if not Path(imported).is_relative_to(folder):
        sys.exit(f"the command for commit {COMMIT} imports {imported} instead")
    return (*python, "-m", "loopdeck")
