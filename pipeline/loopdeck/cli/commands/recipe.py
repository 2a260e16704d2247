"""`loopdeck recipe`: the standard recipe, and a book's stock sentences."""

import click

from loopdeck.cli.output import say
from loopdeck.genres import genre_named
from loopdeck.recipe import standard_text
from loopdeck.recipe.sentences import words_text


@click.command("recipe")
@click.option(
    "--words",
    "genres",
    metavar="GENRE",
    multiple=True,
    help="Print every sentence that a book of this game can hold, to translate. May be repeated.",
)
def command(genres: tuple[str, ...]) -> None:
    """Print the standard recipe, as a starting point.

    \b
    Example:
      loopdeck recipe > spring.toml
      loopdeck recipe --words round-trip >> book.toml
    """
    say(words_text([*map(genre_named, genres)]) if genres else standard_text().rstrip())
