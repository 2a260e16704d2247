"""A puzzle as a file of its own."""

from io import BytesIO

import pytest
from PIL import Image

from loopdeck.deck import Entry
from loopdeck.formats.inputs import read_boards
from loopdeck.publish.print.pictures import pictures


@pytest.mark.slow
@pytest.mark.parametrize(("side", "inches"), [(4, 2), (60, 11.5)])
def test_a_png_stores_its_resolution_and_a_large_one_has_smaller_cells(tmp_path, side, inches):
    (file := tmp_path / "board.txt").write_text(f"masyu {side}x{side}\n" + ("." * side + "\n") * side)
    (board,) = read_boards([str(file)])
    for png in pictures(Entry("A", board.puzzle), "png"):
        image = Image.open(BytesIO(png))
        assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)
        assert inches < image.width / 300 < inches + 0.6
