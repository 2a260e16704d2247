"""A reason can be checked: few ways, each shown; true shading; and whole sentences."""

import re
from functools import cache
from random import Random

import pytest

from loopdeck.deduce.techniques.technique import Shade
from loopdeck.deduce.words.explanation import explanation
from loopdeck.deduce.words.lines import text_of
from loopdeck.edition.study import full_trace
from loopdeck.model import mask_of
from loopdeck.model.loop import inside
from loopdeck.publish.argument import draw_panel, panels, position
from support import MASYU, SIZES, SLITHERLINK, boards, unique_puzzle


@cache
def solves(genre):
    """Each is a puzzle, its loop and its told steps."""
    rng = Random(5)
    examples = [entry.puzzle for entry in boards((genre.folder / "techniques.txt").read_text("utf-8"))]
    others = [unique_puzzle(genre, size, rng)[0] for size in SIZES[genre]]
    return [
        (trace.puzzle, trace.loop, explanation(trace).steps) for trace in map(full_trace, examples + others)
    ]


@pytest.mark.parametrize("genre", SIZES, ids=lambda genre: genre.name)
def test_no_reason_counts_many_ways_or_has_a_clause_for_a_noun(genre):
    text = "\n".join(text_of(step.lines) for _, _, steps in solves(genre) for step in steps)
    assert not re.search(r"\d+ ways|[Tt]he ways to meet", text)
    clause = r"(?:is|are) (?:drawn|ruled out)"
    assert not re.search(rf"That leaves [^.]*{clause}|{clause} (?:would give|failed)", text)
    assert not re.search(r"so (?:draw|rule out) [^.]* and the loop (?:turns|does not)", text)
    assert not re.search(r"That leaves (\S+), so draw \1", text)


@pytest.mark.parametrize("genre", [MASYU, SLITHERLINK], ids=lambda genre: genre.name)
def test_each_way_has_a_picture_and_the_answer_takes_one_of_them(genre):
    shown = 0
    for board, loop, steps in solves(genre):
        for index, step in enumerate(steps):
            if step.has_cases and not step.lookahead:
                ways = panels(board, step, position(steps[:index]))
                assert f"only {({2: 'two', 3: 'three'})[len(ways)]} ways" in step.lines[0].text
                assert len({draw_panel(board, way).svg for way in ways}) == len(ways)
                assert any(not way.supposed & ~loop for way in ways)
                shown += 1
    assert shown


def test_shading_is_drawn_and_agrees_with_the_answer():
    used = set()
    for board, loop, steps in solves(SLITHERLINK):
        within = mask_of(inside(board.grid, loop))
        for index, step in enumerate(steps):
            assert bool(step.shading) == (step.technique in ("inside-outside", "shaded-number"))
            if step.shading:
                used.add(step.technique)
                one, other = (dict(step.shading)[shade] for shade in (Shade.INSIDE, Shade.OUTSIDE))
                is_true = one & within == one and not other & within
                is_swapped = other & within == other and not one & within
                assert is_true or (is_swapped and "the outside" not in text_of(step.lines))
                (panel,) = panels(board, step, position(steps[:index]))
                assert draw_panel(board, panel).svg != draw_panel(board, panel._replace(shading=())).svg
    assert len(used) == 2
