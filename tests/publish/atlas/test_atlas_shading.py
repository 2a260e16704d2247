"""A live hint whose reason is shading shows that shading."""

import pytest

from loopdeck.deck import load_deck
from loopdeck.deduce.words.as_json import as_json
from loopdeck.edition.study import full_trace
from loopdeck.genres.slitherlink import GENRE
from loopdeck.jobs.import_ import import_boards
from loopdeck.workers.context import Context
from player import Player, atlas_of


@pytest.mark.slow
def test_a_hint_shades_the_squares_that_it_walks_over(visit, tmp_path):
    examples = (GENRE.folder / "techniques.txt").read_text("utf-8").split("\n\n")
    (tmp_path / "board.txt").write_text(next(text for text in examples if "id: shaded-number" in text))
    import_boards([str(tmp_path / "board.txt")], tmp_path / "deck.json", Context())
    steps = as_json(full_trace(load_deck(tmp_path / "deck.json").entries[0].puzzle))["steps"]
    index = next(n for n, step in enumerate(steps) if step["shading"])
    player = Player(visit(atlas_of(tmp_path / "deck.json", tmp_path / "atlas.html")))
    for link in (link for step in steps[:index] for link in step["on"]):
        player.drag(link.replace("-", " "))
    said = player.hint("strong")
    while "you step over" not in said and player.page.get_attribute("#hint-on", "aria-disabled") == "false":
        player.page.click("#hint-on")
        said = player.text("#hint-lines")
    assert "you step over" in said
    for shade in ("inside", "outside"):
        assert player.page.locator(f".board .{shade}").count() == len(steps[index]["shading"].get(shade, ()))
    player.page.click("#hints-close")
    assert not player.page.locator(".board :is(.inside, .outside)").count()
