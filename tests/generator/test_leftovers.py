"""A try that is too easy serves a lower level, and a build words only its picks."""

import pytest

from loopdeck.edition import study
from loopdeck.generator.driver import generate
from loopdeck.generator.search import attempt
from loopdeck.jobs.build import build
from loopdeck.recipe import load_recipes
from loopdeck.workers.context import Context
from loopdeck.workers.dispatch import Workers

RECIPE = """
seed = 3
[[deck]]
genre = "round-trip"
pool = 2
[[deck.shelf]]
size = "5x4"
grades = { medium = 2, hard = 2, expert = 3 }
"""


def recipe_file(folder, text=RECIPE):
    (path := folder / "recipe.toml").write_text(text)
    return path


def spy(monkeypatch, module, name):
    """The arguments and the result of each call."""
    calls, real = [], getattr(module, name)

    def watched(*args):
        calls.append((args, real(*args)))
        return calls[-1][1]

    monkeypatch.setattr(module, name, watched)
    return calls


def test_a_try_that_is_too_easy_serves_a_lower_level_on_any_number_of_workers(tmp_path, monkeypatch):
    (recipe,) = load_recipes(recipe_file(tmp_path))
    with Workers(2) as workers:
        shared = generate(recipe, [], Context(workers))
    looks = spy(monkeypatch, attempt, "_second_look")
    deck = generate(recipe, [], Context())
    assert deck.dumps() == shared.dumps()
    handed_down = {outcome[1] for _, outcome in looks if isinstance(outcome, list)}
    heirs = [entry for entry in deck.entries if entry.solution in handed_down]
    assert heirs and all(entry.grade == study.graded(entry.bare()).grade for entry in heirs)
    assert (
        sorted(entry.grade.level for entry in deck.entries) == ["expert"] * 3 + ["hard"] * 2 + ["medium"] * 2
    )


def test_a_shelf_with_other_keys_gets_no_leftovers(tmp_path, monkeypatch):
    text = RECIPE.replace("medium = 2, hard = 2, ", "")
    text += '[[deck.shelf]]\nsize = "5x4"\ncrossings = 0\ngrades = { hard = 2 }\n'
    looks = spy(monkeypatch, attempt, "_second_look")
    deck = generate(*load_recipes(recipe_file(tmp_path, text)), [], Context())
    assert deck.origin["funnel"][0]["rejected"]["grade: too easy"] and not looks


@pytest.mark.slow
def test_a_build_words_only_its_picks_from_one_solve_each(tmp_path, monkeypatch):
    path = recipe_file(tmp_path)
    made = generate(*load_recipes(path), [], Context())
    worded, solved = spy(monkeypatch, attempt, "hints_of"), spy(monkeypatch, study, "full_trace")
    (deck,) = build(path, tmp_path, None, False, Context()).values()
    assert deck.entries == made.entries and all(entry.hints.strong for entry in deck.entries)
    assert not worded and len(solved) == len(deck.entries)
