"""The table that keeps a page of many puzzles light. web/chart.js reads it back."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from loopdeck.model.grid import column_name

_PHRASE = re.compile(r"[^A-Z0-9]+")  # all that lies between capitals and digits, and so between names


class Texts(dict[str, int]):
    """Each text of a page, once. Most sentences and lists of links recur, so the data gives their numbers."""

    def __missing__(self, text: str) -> int:
        self[text] = len(self)
        return self[text]

    def of(self, names: Iterable[object]) -> int:
        return self[" ".join(map(str, names))]

    def packed(self) -> dict[str, Any]:
        """Many texts differ only in their names, so each phrase gives way to a code of small letters."""
        uses = Counter(phrase for text in self for phrase in _PHRASE.findall(text))
        codes = {phrase: column_name(rank).lower() for rank, (phrase, _) in enumerate(uses.most_common())}
        return {
            "phrases": {code: phrase for phrase, code in codes.items()},
            "texts": [_PHRASE.sub(lambda match: codes[match[0]], text) for text in self],
        }
