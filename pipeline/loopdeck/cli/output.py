"""What commands print."""

import json
import sys
from typing import Any

from loopdeck.formats.terminal import ASCII


def say(text: str, *, err: bool = False) -> None:
    stream = sys.stderr if err else sys.stdout
    if not (stream.encoding or "utf").lower().startswith("utf"):
        text = text.translate(ASCII)
    print(text, file=stream)


def say_json(value: Any) -> None:
    sys.stdout.write(f"{json.dumps(value)}\n")


def exit_status(refused: bool, unfinished: bool) -> int:
    return 1 if refused else 3 if unfinished else 0
