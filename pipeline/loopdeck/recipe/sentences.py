"""The stock sentences of a book, and the [words] table that replaces them."""

import json
import re
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Annotated, Any, NamedTuple

from msgspec import Meta

from loopdeck.errors import InputError, at, closest, quoted, suggestion
from loopdeck.genres import Genre, find_genre
from loopdeck.genres.rulebook import plain, rulebook
from loopdeck.model import BEYOND, LEVELS
from loopdeck.recipe.toml import parse_toml
from loopdeck.schema import checked
from loopdeck.words import capital, counted, listed, some

PLACEHOLDER = re.compile(r"\{(\w+)\}")
Prose = Annotated[str, Meta(max_length=20_000, description="text of up to 20,000 characters")]
Sentences = dict[str, str]

_ANYWHERE = ("game", "noun", "count")
_HEADINGS = (
    *("foreword", "contents", "how_to_play", "how_to_play_game", "lessons", "example", "tips", "puzzles"),
    *("more_puzzles", "game", "game_chapter", "size", "gentle", "strong", "answers", "notes", "techniques"),
    *LEVELS,
    BEYOND,
)
_MOST_NAMED = 8
#: A shorter sentence may well be the same in another language.
_PLAINLY_ENGLISH = re.compile(r"[a-z]+,? [a-z]+,? [a-z]+")


class Words(NamedTuple):
    #: For the pages that belong to no one game.
    common: Sentences
    #: By the name of each genre.
    games: dict[str, Sentences]
    #: Whether the solver's own sentences, which are English, must stay out of the book.
    translated: bool
    doubts: tuple[str, ...]

    def of(self, genres: Sequence[Genre]) -> Sentences:
        """For pages that speak of all these games."""
        if len(genres) == 1:
            return self.games[genres[0].name]
        names = [self.games[genre.name]["game"] for genre in genres]
        return self.common | {"game": joined(names), "noun": self.common["any_noun"]}


def joined(names: Sequence[str]) -> str:
    """'A, B & C', which reads in any language."""
    return listed(dict.fromkeys(names), "&")


def technique_key(technique: str, part: str) -> str:
    """The key of a technique's "name", "reason" or "hint"."""
    return f"{technique.replace('-', '_')}_{part}"


def stock_words(genre: Genre) -> Sentences:
    book = rulebook(genre)
    words = _shared() | {
        "game": genre.title,
        "noun": genre.noun,
        "rules": plain(book.rules),
        **{f"rule_{kind}": plain([rule]) for kind, rule in book.by_kind.items()},
        "panel_rules": plain(book.rules),
        "tip_list": plain(book.tips),
        **genre.presentation.words,
    }
    for technique in genre.techniques:
        name = capital(technique.name.replace("-", " ").replace("what if", "what-if"))
        for part, text in (("name", name), ("reason", technique.summary), ("hint", technique.idea)):
            words[technique_key(technique.name, part)] = text
    return words


def _shared() -> Sentences:
    return parse_toml(files("loopdeck.recipe").joinpath("words.toml").read_text("utf-8"))


def words_table(genres: Sequence[Genre]) -> dict[str, Any]:
    """Every sentence that a book of these games can hold. What they do not share is under a game's name."""
    stocks = {genre.name: stock_words(genre) for genre in genres}
    first, *others = stocks.values()
    common = {key: text for key, text in first.items() if all(text == each.get(key) for each in others)}
    own = {name: {key: stock[key] for key in stock if key not in common} for name, stock in stocks.items()}
    return common | own if others else common


def words_text(genres: Sequence[Genre]) -> str:
    """The same, as TOML."""
    lines = [
        '# Above this table, give the language, as in language = "de". In a recipe, call it [book.words].',
        "# Keep what is in braces. Any sentence may also use {game}, {noun} and {count}.",
        "[words]",
    ]
    for key, value in words_table(genres).items():
        if isinstance(value, str):
            lines.append(_toml(key, value))
        else:
            lines += ["", f"[words.{key}]", *(_toml(*pair) for pair in value.items())]
    return "\n".join(lines)


def _toml(key: str, text: str) -> str:
    return f"{key} = '''\n{text}'''" if "\n" in text else f"{key} = {json.dumps(text, ensure_ascii=False)}"


def read_words(table: Mapping[str, Any], genres: Sequence[Genre], language: str) -> Words:
    """A sentence is for every game that has its key, unless it stands in a table named after one game."""
    stocks = {genre.name: stock_words(genre) for genre in genres}
    own: dict[str, Sentences] = {name: {} for name in stocks}
    for key, value in table.items():
        if isinstance(value, dict) and (genre := find_genre(key)):
            with at(key):
                own[genre.name] = _checked(value, stock_words(genre))
    every = {key: text for stock in stocks.values() for key, text in stock.items()}
    flat = _checked({k: v for k, v in table.items() if not (isinstance(v, dict) and find_genre(k))}, every)

    games, english, changed = {}, dict[str, None](), set[str]()
    for name, stock in stocks.items():
        given = {key: text for key, text in flat.items() if key in stock} | own[name]
        if given.get("rules", stock["rules"]) != stock["rules"]:
            given.setdefault("panel_rules", given["rules"])
        games[name] = stock | given
        changed |= {key for key in given if given[key] != stock[key]}
        english |= dict.fromkeys(key for key in stock if _is_left(stock[key], given.get(key)))
    english = dict.fromkeys(key for key in english if not key.startswith("panel_"))  # no book prints those
    translated = language != "en" or 2 * len(changed) > len(every)

    doubts = []
    if translated and english:
        command = " ".join(f"--words {name}" for name in stocks)
        doubts.append(
            f"words: the translation is missing {counted(len(english), 'key')}, which will print in English: "
            f"{some([*english], _MOST_NAMED)}; `loopdeck recipe {command}` prints them all"
        )
    for key in flat:
        takers = [name for name, stock in stocks.items() if stock.get(key) and key not in own[name]]
        if len({stocks[name][key] for name in takers}) > 1:
            doubts.append(
                f"words: {key} is printed for {listed(takers)} alike; "
                f"give each its own, under a heading such as [words.{takers[0]}]"
            )
    return Words(_shared() | flat, games, translated, tuple(doubts))


def _is_left(stock: str, given: str | None) -> bool:
    """Whether a sentence is still in English."""
    if given is None:
        return any(map(str.isalpha, PLACEHOLDER.sub("", stock)))
    return given == stock and bool(_PLAINLY_ENGLISH.search(stock))


def _checked(table: Mapping[str, Any], stock: Sentences) -> Sentences:
    for key, value in table.items():
        if key not in stock:
            close = closest(key, stock)
            advice = (
                f"did you mean {close!r}?" if close else "`loopdeck recipe --words GENRE` prints the keys"
            )
            raise InputError(f"unknown key {quoted(key)}; {advice}")
        allowed = [*PLACEHOLDER.findall(stock[key]), *_ANYWHERE]
        for name in PLACEHOLDER.findall(checked(value, Prose, key)):
            if name not in allowed:
                raise InputError(f"{key} cannot use {{{name}}}; {suggestion(name, allowed)}")
        if key in _HEADINGS and not value.strip():
            raise InputError(f"{key} is a heading, so it cannot be blank")
    return dict(table)
