"""One deck, from a recipe to a file."""

from pathlib import Path

from loopdeck.deck import Deck, load_deck
from loopdeck.errors import InputError
from loopdeck.files.writing import check_writable, write_files
from loopdeck.generator.driver import generate
from loopdeck.jobs.verify import verified_bytes
from loopdeck.recipe import Recipe
from loopdeck.workers.checkpoint import Checkpoint
from loopdeck.workers.context import Context


def excluded_shapes(recipe: Recipe) -> list[str]:
    """Every shape of the recipe's excluded decks, and those that their editors rejected."""
    shapes: set[str] = set()
    for path in recipe.exclude:
        deck = load_deck(path)
        if deck.genre == recipe.genre:
            if unsolved := [entry.id for entry in deck.entries if not entry.solution]:
                raise InputError(f"{path}: {unsolved[0]} has no answer, so there is no shape to exclude")
            shapes.update(deck.shapes(), deck.origin.get("rejected", ()))
    return sorted(shapes)


def generate_file(recipe: Recipe, output: Path, context: Context) -> Deck:
    """Generate, verify and write a deck, resuming an interrupted run of the same job."""
    check_writable(output)
    excluded = excluded_shapes(recipe)
    with Checkpoint(output, [recipe.source, recipe.seed]) as checkpoint:
        deck = generate(recipe, excluded, context.resuming(checkpoint))
        write_files({output: verified_bytes(deck, context, made=deck.entries)})
    return deck
