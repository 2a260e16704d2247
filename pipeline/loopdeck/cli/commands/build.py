"""`loopdeck build`: the whole pipeline."""

from pathlib import Path

import click

from loopdeck.cli import options
from loopdeck.cli.options import PATH
from loopdeck.cli.output import say
from loopdeck.cli.progress import show_deck, working
from loopdeck.jobs.build import build


@click.command("build")
@click.argument("recipe", metavar="[RECIPE.toml]", type=PATH, required=False)
@click.option(
    "--out", metavar="DIR", type=PATH, default=".", help="Where generated/ and reports/ go. [default: here]"
)
@options.seed
@options.jobs
@options.scheduler
@click.option("--force", is_flag=True, help="Start over, discarding any edits. Pinned puzzles stay.")
@click.option("--top-up", is_flag=True, help="Keep every puzzle, and make only what the recipe now lacks.")
@click.option(
    "--playtest", metavar="FILE.csv", type=PATH, help="Players' times, for this report and later ones."
)
def command(
    recipe: Path | None,
    out: Path,
    seed: int | None,
    jobs: int | None,
    scheduler: str | None,
    force: bool,
    top_up: bool,
    playtest: Path | None,
) -> None:
    """Make decks, print kits, atlases and the report.

    With no recipe, make the two standard decks. A deck that is already there keeps its puzzles.

    \b
    Example:
      loopdeck build spring.toml --out spring
    """
    with working(jobs, scheduler) as context:
        decks = build(recipe, out, seed, force, context, top_up=top_up, playtest=playtest)
    for path, deck in decks.items():
        show_deck(deck, path)
        say("")
    say(f"Report: {out / 'reports' / 'index.html'}")
