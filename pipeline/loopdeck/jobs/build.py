"""The whole pipeline: decks, their exports and the report."""

from dataclasses import replace
from pathlib import Path

from loopdeck.deck import Deck, read_deck
from loopdeck.errors import InputError
from loopdeck.files.writing import check_writable, write_files
from loopdeck.generator.driver import generate
from loopdeck.jobs.edition import edition
from loopdeck.jobs.generate import excluded_shapes
from loopdeck.jobs.report import report_files
from loopdeck.jobs.verify import verified_bytes
from loopdeck.recipe import Recipe, checked_seed, load_recipes
from loopdeck.workers.checkpoint import Checkpoint
from loopdeck.workers.context import Context


def build(
    recipe_path: Path | None, out: Path, seed: int | None, force: bool, context: Context
) -> dict[Path, Deck]:
    """Nothing is written until every deck has been verified and every file made."""
    recipes = load_recipes(recipe_path)
    if seed is not None:
        recipes = [replace(recipe, seed=checked_seed(seed)) for recipe in recipes]
    plans = []
    for recipe in recipes:
        path = out / "generated" / recipe.name / "deck.json"
        check_writable(path)
        if path.resolve() in [other.resolve() for other in recipe.exclude]:
            raise InputError(
                f"{path}: the recipe excludes the deck that it would overwrite; use --out, or another `name`"
            )
        excluded = excluded_shapes(recipe)
        plans.append((recipe, path, excluded, None if force else _deck_to_keep(path, recipe, excluded)))
    decks: dict[Path, Deck] = {}
    files: dict[Path, bytes] = {}
    with Checkpoint(
        out / "loopdeck-build", [[recipe.source, recipe.seed] for recipe in recipes]
    ) as checkpoint:
        context = context.resuming(checkpoint)
        for recipe, path, excluded, kept in plans:
            if kept:
                context.progress.note(f"Keeping the puzzles of {path}; --force would make them afresh.")
            deck, content = kept or (generate(recipe, excluded, context), None)
            decks[path] = deck
            files |= edition(path, deck, verified_bytes(deck, context, content), recipe, context)
        write_files(files | report_files(list(decks.values()), out / "reports", None, context))
    return decks


def _deck_to_keep(path: Path, recipe: Recipe, excluded: list[str]) -> tuple[Deck, bytes] | None:
    """The deck already there, if it is this recipe's. An edited deck is never thrown away."""
    if not path.exists():
        return None
    try:
        deck, content, _ = read_deck(path)
    except InputError as error:
        raise InputError(f"{error}\nMend it, or use --force to start over.") from None
    made_from = deck.origin.get("recipe") or {}
    changes = [key for key in {**recipe.source, **made_from} if recipe.source.get(key) != made_from.get(key)]
    changes += ["seed"] * (recipe.seed not in (None, deck.origin.get("seed")))
    changes += ["the excluded decks"] * (not set(excluded).isdisjoint(deck.shapes()))
    if not changes:
        return deck, content
    if deck.origin.get("digest") != deck.digest():
        raise InputError(
            f"{path} has been edited, and the recipe has changed as well ({', '.join(changes)}). "
            "Building would lose the edits. Put the recipe back, build elsewhere with --out, "
            "or use --force to start over."
        )
    return None
