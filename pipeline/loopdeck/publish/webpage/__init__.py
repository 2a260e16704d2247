"""Self-contained HTML: templates that escape by default, and scripts and data inlined."""

import html
import json
import re
from pathlib import Path
from typing import Any

_IMPORT = re.compile(r'^import \{[^}]*\} from "(\.[\w./-]+\.js)";\n', re.M)


class Markup(str):
    """HTML that we wrote. Any other string is someone's text, and is escaped."""


def escaped(value: object) -> str:
    return value if isinstance(value, Markup) else html.escape(str(value))


def fill(template: str, **values: object) -> Markup:
    """Replace each {{name}} in one pass, so that a value is never read as a template."""
    return Markup(re.sub(r"\{\{(\w+)\}\}", lambda match: escaped(values[match[1]]), template))


def tag(name: str, *children: object, **attributes: object) -> Markup:
    """An element; `class_` gives the attribute class, and `data_id` gives data-id."""
    pairs = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{html.escape(str(value))}"'
        for key, value in attributes.items()
    )
    return Markup(
        f"<{name}{pairs}>" + ("" if name == "img" else f"{''.join(map(escaped, children))}</{name}>")
    )


def json_island(data: Any) -> Markup:
    """JSON that cannot end its <script> element."""
    return Markup(json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"))


def bundle(entry: Path) -> Markup:
    """ES modules as one script, each after those that it imports. They share one scope, so their
    top-level names must differ."""
    sources: dict[Path, str] = {}

    def add(path: Path) -> None:
        if path not in sources:
            text = path.read_text("utf-8")
            for imported in _IMPORT.findall(text):
                add((path.parent / imported).resolve())
            sources[path] = re.sub(r"^export ", "", _IMPORT.sub("", text), flags=re.M)

    add(entry)
    return Markup("\n".join(sources.values()))
