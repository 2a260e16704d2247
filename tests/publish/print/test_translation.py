"""A book in another language."""

import json
import re
import tomllib
import warnings

import pytest
from paper import Printed, exported, few, made
from pypdf import PdfReader

import loopdeck
from loopdeck.genres import GENRES

pytestmark = pytest.mark.usefixtures("cli")  # for its empty folder

CYRILLIC = str.maketrans("abcdefghijklmnopqrstuvwxyz", "абцдефгхийклмнопярстувшжыз")


def translated(cli, *genres):
    """What `recipe --words` prints, with no Latin letter left outside braces."""
    printed = cli("recipe", *(arg for genre in genres for arg in ("--words", genre)), expect=0).out
    words = tomllib.loads(printed)["words"]
    tables = {"words": words} | {f"words.{genre}": words.pop(genre) for genre in genres if genre in words}
    lines = []
    for heading, table in tables.items():
        lines.append(f"[{heading}]")
        for key, text in table.items():
            text = re.sub(
                r"\{\w+\}|[^{]+", lambda m: m[0] if "{" in m[0] else m[0].lower().translate(CYRILLIC), text
            )
            lines.append(f"{key} = {json.dumps(text, ensure_ascii=False)}")
    return "\n".join(lines)


def deck_of(genre):
    if genre in ("round-trip", "borderless-walk"):
        return few(genre, "easy", "medium", "hard", "expert", title="")
    boards = loopdeck.generate(genre, size="6x6", count=3, pool=1, insights=0, seed=1)
    return {"format": "loopdeck/1", "genre": genre, "puzzles": [board.to_dict() for board in boards]}


def english(text):
    """Latin words. A cell's name and a wrap's label are symbols."""
    return re.findall(r"[A-Za-z]*[a-z][A-Za-z]*|[A-Z]{4,}", text)


def descriptions(path):
    """What a screen reader says of the pictures."""
    nodes = [PdfReader(path).trailer["/Root"]["/StructTreeRoot"]]
    while nodes:
        node = nodes.pop().get_object()
        if isinstance(node, list):
            nodes += node
        elif isinstance(node, dict):
            yield node.get("/Alt", "")
            nodes += [node["/K"]] if "/K" in node else []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("genres", "keys"),
    [
        (["round-trip"], 'language = "ru"'),
        (["borderless-walk"], "coordinates = false"),
        ([*GENRES], 'language = "ru"'),
    ],
)
def test_no_english_is_left(cli, genres, keys):
    decks = [*map(deck_of, genres)]
    keys += (
        '\nlabels = "numbers"\nlessons = true\nchapters = "level"\nlevels = true\nisbn = "1"\nspine = "5mm"\n'
    )
    with warnings.catch_warnings(action="error", category=loopdeck.LoopdeckWarning):
        files = exported(decks, keys + translated(cli, *genres), "paperback")
    for file in files:
        assert english(Printed(file).words()) == []
        assert any(said := [*descriptions(file)])
        assert english(" ".join(said)) == []


@pytest.mark.parametrize("genre", GENRES)
def test_the_printed_words_have_the_lessons_keys(cli, genre):
    words = tomllib.loads(cli("recipe", "--words", genre, expect=0).out)["words"]
    assert {"rules", "tip_list", "credit", "to_answer", *GENRES[genre].presentation.words} <= {*words}
    assert all(technique.summary in words.values() for technique in GENRES[genre].techniques)
    assert loopdeck.words_for(genre) == words


def test_the_printed_words_change_nothing(cli):
    words = cli("recipe", "--words", "round-trip", expect=0).out
    assert made(few(), words).content == made(few()).content


def test_missing_keys_are_named(cli):
    keys = 'hints = false\nlanguage = "ru"\n' + translated(cli, "round-trip")
    keys = re.sub(r"\nnotes = .*", "", keys)
    keys = re.sub(r"\ngreyed = .*", '\ngreyed = "What was found earlier is grey."', keys)
    with pytest.warns(
        loopdeck.LoopdeckWarning, match="missing 2 keys, .*: greyed and notes; .*--words round-trip"
    ):
        made(few(), keys)
    with pytest.warns(loopdeck.LoopdeckWarning, match=r"missing \d+ keys"):
        made(few(), 'hints = false\nlanguage = "de"')


def test_one_games_sentence_is_not_given_to_another_in_silence():
    decks = [few("round-trip"), few("borderless-walk")]
    with pytest.warns(loopdeck.LoopdeckWarning, match=r"rules is printed for .* \[words.round-trip\]"):
        made(decks, 'hints = false\n[words]\nrules = "Walk on."')
    book = made(decks, 'hints = false\n[words.borderless-walk]\nrules = "Walk on."')
    assert "Walk on." not in book.words("How to play Round Trip")
    assert "1. Walk on. Reading" in book.words("How to play Borderless Walk")
