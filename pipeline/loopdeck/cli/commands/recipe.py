"""`loopdeck recipe`: the standard recipe."""

import click

from loopdeck.cli.output import say
from loopdeck.recipe import standard_text


@click.command("recipe")
def command() -> None:
    """Print the standard recipe, as a starting point.

    \b
    Example:
      loopdeck recipe > spring.toml
    """
    say(standard_text().rstrip())
