"""The files that stand beside a built deck."""

from pathlib import Path

from loopdeck.deck import Deck
from loopdeck.jobs.explain import graded_deck
from loopdeck.jobs.export import atlas, example, pdfs
from loopdeck.publish.manifest import manifest_beside, new_manifest
from loopdeck.recipe import PAPERS, Recipe
from loopdeck.verify.manifest import MANIFEST
from loopdeck.workers.context import Context


def edition(
    path: Path, deck: Deck, content: bytes, recipe: Recipe | None, context: Context
) -> dict[Path, bytes]:
    """All that `build` writes for one deck, whose `content` has passed the verifier."""
    paper, large_print = (recipe.paper, recipe.large_print) if recipe else (PAPERS[0], False)
    context.progress.update(f"exporting {deck.genre.title}", 0, 1)
    deck, worked = graded_deck(deck), example(deck)
    files = {
        path.name: content,
        **pdfs(deck, worked, paper, large_print),
        "atlas.html": atlas(deck, worked),
    }
    context.progress.update(f"exporting {deck.genre.title}", 1, 1)
    files[MANIFEST] = new_manifest(deck, files)
    return {path.with_name(name): data for name, data in files.items()}


def refreshed_exports(
    path: Path, deck: Deck, content: bytes, recipe: Recipe | None, context: Context
) -> dict[Path, bytes]:
    """After an edit, the files that `build` wrote beside a deck; stale ones must not be shipped."""
    return edition(path, deck, content, recipe, context) if manifest_beside(path) else {}
