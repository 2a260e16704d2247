"""Self-contained HTML: templates that escape by default, and scripts and data inlined."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

_IMPORT = re.compile(r'^import \{[^}]*\} from "(\.[\w./-]+\.js)";\n', re.M)
# Indents, and comments on lines of their own: of no use to a player's phone.
_FOR_AUTHORS = re.compile(r"^ *(?://.*\n|/\*(?:[^*]|\*(?!/))*\*/\n)?", re.M)
_PACKAGE = Path(__file__).parents[2]


def render(template: str, /, **values: object) -> str:
    """A template, named by its path in the package. It may call `script(PATH...)` and `styles(PATH...)`,
    which inline files, and use the filter `json_island`."""
    return _TEMPLATES.get_template(template).render(values)


def json_island(data: Any) -> Markup:
    """JSON that cannot end its <script> element."""
    return Markup(json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"))


@cache
def bundle(*entries: str | Path) -> Markup:
    """ES modules as one script, each after those that it imports. They share one scope, so their
    top-level names must differ."""
    sources: dict[Path, str] = {}

    def add(path: Path) -> None:
        if path not in sources:
            text = path.read_text("utf-8")
            for imported in _IMPORT.findall(text):
                add((path.parent / imported).resolve())
            sources[path] = re.sub(r"^export ", "", _IMPORT.sub("", text), flags=re.M)

    for entry in entries:
        add((_PACKAGE / entry).resolve())
    return Markup(_FOR_AUTHORS.sub("", "\n".join(sources.values())))


@cache
def _styles(*paths: str) -> Markup:
    text = "\n".join((_PACKAGE / path).read_text("utf-8") for path in paths)
    return Markup(_FOR_AUTHORS.sub("", text))


_TEMPLATES = Environment(
    loader=PackageLoader("loopdeck", ""),
    autoescape=True,
    undefined=StrictUndefined,
    keep_trailing_newline=True,
)
_TEMPLATES.globals.update(script=bundle, styles=_styles)
_TEMPLATES.filters["json_island"] = json_island
