"""A genre's rules and tips for print, from the players.html that the atlas shows too."""

import re
from html.parser import HTMLParser
from typing import NamedTuple

from loopdeck.genres.genre import Genre

#: A sentence in pieces, each with whether it is bold.
Sentence = list[tuple[str, bool]]


class Rulebook(NamedTuple):
    rules: list[Sentence]
    #: The rules that matter only where a puzzle has a clue of some kind, by that kind.
    by_kind: dict[str, Sentence]
    tips: list[Sentence]


def rulebook(genre: Genre) -> Rulebook:
    """The first <details> holds the rules, and any others tips. What is "quiet" is for the screen alone,
    and `data-kind` ties a rule to a kind of clue."""
    reader = _Reader()
    reader.feed(genre.players_html)
    rules, *others = [part for part in reader.parts if part] or [[]]
    return Rulebook(rules, reader.by_kind, [tip for part in others for tip in part])


def plain(sentences: list[Sentence]) -> str:
    """One to a line."""
    return "\n".join("".join(words for words, _ in sentence).strip() for sentence in sentences)


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[list[Sentence]] = [[]]
        self.by_kind: dict[str, Sentence] = {}
        self._sentence: Sentence = []
        self._bold = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "details":
            self.parts.append([])
        elif tag in ("li", "p", "summary"):
            self._sentence = []
            if kind := dict(attrs).get("data-kind"):
                self.by_kind[kind] = self._sentence
            elif tag != "summary" and ("class", "quiet") not in attrs:
                self.parts[-1].append(self._sentence)
        self._bold |= tag in ("b", "strong")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("li", "p"):
            self._sentence = []
        self._bold &= tag not in ("b", "strong")

    def handle_data(self, data: str) -> None:
        self._sentence.append((re.sub(r"\s+", " ", data), self._bold))
