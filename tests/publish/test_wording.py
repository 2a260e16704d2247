"""Pictures come from an argument's data, never from its English."""

import codecs
import re

import pytest

from loopdeck.deck import Entry
from loopdeck.deduce.solve.trace import known_techniques
from loopdeck.deduce.words.explanation import explanation
from loopdeck.deduce.words.lines import Teller
from loopdeck.edition.study import full_trace
from loopdeck.formats.inputs import read_boards
from loopdeck.genres import GENRES
from loopdeck.publish.argument import draw_panel, panel_on, panels, position
from loopdeck.publish.atlas.chart import Study, Texts, chart_data
from loopdeck.publish.frame import Style
from loopdeck.publish.print.common.arguments import argument
from loopdeck.publish.print.common.press import Type
from loopdeck.publish.report.replay import _frame, replay_of


def garbled(text):
    """As many words, so that as much of an argument fits a hint."""
    return re.sub(
        r"\{where\}|\w+", lambda word: word[0] if "{" in word[0] else codecs.encode(word[0], "rot13"), text
    )


def garbling(function):
    return lambda *args: garbled(said) if isinstance(said := function(*args), str) else said


class Press:
    """All that `argument` asks of one. Its pictures are the panels themselves."""

    height, quotes_solver, style, type = 500, True, Style(), Type(10, 9, 8)

    def panel_on(self, canvas, puzzle, panel):
        return panel_on(canvas, puzzle, panel, colour=False).svg


def pictures_and_words(puzzle):
    path = full_trace(puzzle)
    solved, texts = explanation(path), Texts()
    steps = solved.steps
    every = [
        draw_panel(puzzle, each).svg
        for n in range(len(steps))
        for each in panels(puzzle, steps[n], position(steps[:n]))
    ]
    replay = [
        view["marks"]
        for scene in replay_of(puzzle, steps, _frame(puzzle.grid, False))["steps"]
        for view in scene["views"]
    ]
    printed = [
        (part["picture"], [line[1:] for line in part["lines"]])
        for part in argument(Press(), puzzle, steps, solved.hints.each[0].told, 400)
    ]
    data = chart_data(Entry("a", puzzle, path.loop), Study(solved), False, texts)
    return (every, replay, printed, [*scenes_of(data, list(texts))]), solved.hints.texts


def scenes_of(data, texts):
    """Each step's links and scenes in the atlas, less their words."""
    for _, _, _, *rest in data["steps"]:
        yield [texts[number] for number in rest[:4]]
        for _, cells, clues, *case in rest[4:]:
            yield texts[cells], texts[clues], case[:1], [texts[number] for number in case[1:]]


@pytest.mark.slow
@pytest.mark.parametrize("genre", GENRES.values(), ids=list(GENRES))
def test_rewording_every_technique_changes_no_picture(genre, monkeypatch):
    boards = [entry.puzzle for entry in read_boards([str(genre.folder / "techniques.txt")])]
    before = [pictures_and_words(board) for board in boards]
    for technique in known_techniques(genre.techniques):
        fields = vars(technique)
        for key in ("say", "where"):
            monkeypatch.setitem(fields, key, garbling(fields[key]))
        monkeypatch.setitem(fields, "nudges", tuple(map(garbled, technique.nudges)))
    for name in ("supposition", "_choices", "_conclusion"):
        monkeypatch.setattr(Teller, name, garbling(getattr(Teller, name)))
    for board, (pictures, words) in zip(boards, before, strict=True):
        new_pictures, new_words = pictures_and_words(board)
        assert new_pictures == pictures
        assert new_words[0] != words[0]
