"""Commands that make or change decks."""

from pathlib import Path
from typing import Any

import click

from loopdeck.cli import common
from loopdeck.cli.common import PATH, say, working

_output = click.option(
    "-o",
    "--output",
    metavar="DECK.json",
    type=click.Path(path_type=Path),
    required=True,
    help="The deck to write.",
)


@click.command()
@click.argument("recipe", metavar="[RECIPE.toml]", type=PATH, required=False)
@click.option(
    "--out", metavar="DIR", type=PATH, default=".", help="Where generated/ and reports/ go. [default: here]"
)
@common.seed
@common.jobs
@common.scheduler
@click.option("--force", is_flag=True, help="Start over, discarding any edits.")
def build(
    recipe: Path | None, out: Path, seed: int | None, jobs: int | None, scheduler: str | None, force: bool
) -> None:
    """Make decks, print kits, atlases and the report.

    With no recipe, make the two standard decks. A deck that is already there keeps its puzzles.

    \b
    Example:
      loopdeck build spring.toml --out spring
    """
    from loopdeck.cli.progress import show_deck
    from loopdeck.run.build import build

    with working(jobs, scheduler) as context:
        decks = build(recipe, out, seed, force, context)
    for path, deck in decks.items():
        show_deck(deck, path)
        say("")
    say(f"Report: {out / 'reports' / 'index.html'}")


@click.command()
def recipe() -> None:
    """Print the standard recipe, as a starting point.

    \b
    Example:
      loopdeck recipe > spring.toml
    """
    from loopdeck.run.recipe import standard_text

    say(standard_text().rstrip())


@click.command()
@click.argument("genre")
@_output
@click.option("--size", metavar="WxH", help="Columns x rows. [default: 4x4 cards, 6x5 charts]")
@click.option("--count", type=int, metavar="N", help="How many. [default: 12]")
@common.seed
@click.option("--grade", metavar="LEVEL", help="easy, medium, hard or expert. [default: a spread]")
@click.option("--blocked", type=int, metavar="N", help="Blocked cells on each card. [default: a mix]")
@click.option(
    "--exclude", metavar="DECK.json", multiple=True, help="Keep out this deck's shapes. May be repeated."
)
@click.option("--title", help="The deck's title.")
@common.jobs
@common.scheduler
def generate(output: Path, jobs: int | None, scheduler: str | None, **options: Any) -> None:
    """Make one deck. GENRE is borderless-walk or round-trip.

    \b
    Example:
      loopdeck generate round-trip --size 7x7 --count 20 --grade hard -o hard.json
    """
    from loopdeck.cli.progress import show_deck
    from loopdeck.run.generate import generate_file
    from loopdeck.run.recipe import one_shelf

    recipe = one_shelf(**options)
    with working(jobs, scheduler) as context:
        deck = generate_file(recipe, output, context)
    show_deck(deck, output)


@click.command("import")
@common.inputs
@_output
@click.option("--title", help="The deck's title.")
@click.option(
    "--skip-broken",
    is_flag=True,
    help="Leave out the boards that are broken or repeats, and import the rest.",
)
@common.timeout
def import_(
    inputs: tuple[str, ...], output: Path, title: str | None, skip_broken: bool, timeout: float
) -> None:
    """Solve, grade and hint other people's boards into a deck.

    \b
    Example:
      loopdeck import links.txt boards.csv -o guest.json
    """
    from loopdeck.cli.progress import show_deck
    from loopdeck.run.importing import import_boards

    with working() as context:
        deck = import_boards(inputs, output, context, title=title, skip_broken=skip_broken, seconds=timeout)
    show_deck(deck, output)


@click.command()
@common.deck_file
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@common.seed
@click.option("--loose", is_flag=True, help="Accept any score within the level, and a look-alike.")
def replace(deck: Path, ids: tuple[str, ...], seed: int | None, loose: bool) -> None:
    """Swap puzzles for fresh ones that fit their places.

    \b
    Example:
      loopdeck replace generated/round-trip/deck.json RT31 RT58
    """
    from loopdeck.formats.terminal import draw
    from loopdeck.run.replacing import replace_puzzles

    with working() as context:
        swaps = replace_puzzles(deck, ids, context, seed=seed, loose=loose)
    for old, new in swaps:
        was, now = (
            f"{entry.grade.level} {entry.grade.score:.2f}" if entry.grade else "ungraded"
            for entry in (old, new)
        )
        say("\n".join([f"{new.id}: was {was}, now {now}", *draw(new.puzzle, new.solution), ""]))


COMMANDS = (build, recipe, generate, import_, replace)
