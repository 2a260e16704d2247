"""The board's scripts by themselves, with no game round them."""

from itertools import compress
from random import Random

import pytest

from loopdeck.genres.masyu import GENRE as MASYU
from loopdeck.genres.slitherlink import GENRE as SLITHERLINK
from loopdeck.model import Clue, mask_of
from loopdeck.publish.atlas.board import board_data
from loopdeck.publish.webpage import bundle
from support import BORDERLESS_WALK, ROOT, ROUND_TRIP, random_loop


@pytest.fixture
def bare_board(visit, tmp_path):
    """A page with the board's own scripts, and nothing of the game."""

    def start():
        web = [f"publish/atlas/web/{name}.js" for name in ("board", "rules", "zoom", "pointer")]
        assert "localStorage" not in bundle(*web)
        (tmp_path / "a.html").write_text(f"<meta charset=utf-8><script>{bundle(*web)}</script>", "utf-8")
        return visit(tmp_path / "a.html")

    return start


@pytest.mark.parametrize(
    ("genre", "size"), [(SLITHERLINK, (28, 2)), (BORDERLESS_WALK, (6, 6))], ids=["dots", "wraps"]
)
def test_the_page_names_cells_and_links_as_the_solver_does(bare_board, genre, size):
    grid, rng = genre.rules.grid(*size), Random(0)
    puzzle = genre.rules.fully_clued(grid, random_loop(genre, grid, rng))
    groups = [mask_of(rng.sample(range(grid.link_count), size)) for size in range(1, 60)]
    said = bare_board().evaluate(
        """([board, groups]) => {
            const { grid, names } = new Rules(board);
            const dots = [...grid.cells.keys()];
            return [dots.map((dot) => names.cell(dot)), groups.map((each) => names.links(each))];
        }""",
        [board_data(puzzle), [grid.names(links) for links in groups]],
    )
    assert said == [[*map(puzzle.view.cell_words, grid.cells)], [*map(puzzle.view.links_words, groups)]]


@pytest.mark.parametrize("genre", [MASYU, SLITHERLINK], ids=["masyu", "slitherlink"])
def test_the_page_judges_a_clue_as_the_model_does(bare_board, genre):
    """On a whole loop, a clue is met just if it is true. On part of one, a true clue is never broken."""
    page, grid, rng = bare_board(), genre.rules.grid(6, 6), Random(0)
    judge = """([board, drawn, marks]) =>
        new Rules(board).judgeClues(new Set(drawn), marks).map(({ state }) => state)"""
    (kind,) = genre.rules.kinds.values()
    for value in [*kind.values(grid)] * 4:
        loop = random_loop(genre, grid, rng)
        clues = [Clue(kind.name, place, value) for place in kind.places(grid)]
        board = board_data(genre.rules.fully_clued(grid, loop).with_clues(clues))
        true = [clue in kind.of_loop(grid, loop) for clue in clues]
        whole = page.evaluate(judge, [board, grid.names(loop), grid.names(grid.all_links & ~loop)])
        assert whole == ["met" if is_true else "broken" for is_true in true]
        seen = rng.getrandbits(grid.link_count)
        part = page.evaluate(judge, [board, grid.names(loop & seen), grid.names(seen & ~loop)])
        assert "broken" not in compress(part, true)


@pytest.mark.parametrize(
    ("genre", "places"),
    [(SLITHERLINK, ["A1", "D4"]), (MASYU, ["C2"]), (ROUND_TRIP, ["top:C", "left:2", "right:4"])],
    ids=["slitherlink", "masyu", "round-trip"],
)
def test_a_place_for_a_clue_takes_a_click(bare_board, genre, places):
    page, grid = bare_board(), genre.rules.grid(4, 4)
    page.add_style_tag(path=ROOT / "pipeline/loopdeck/publish/atlas/web/board.css")
    page.evaluate(
        """([board, places]) => {
            const stage = element("div", { id: "stage", style: "height: 400px" });
            document.body.append(stage);
            const view = new BoardView(stage, element("div"), new Rules(board), { places });
            view.show({ drawn: new Set(), marks: new Set() });
            window.tapped = [];
            const zoom = new Zoom(stage, view, element("div"));
            const hand = { view, zoom, tap: ({ place }) => tapped.push(place) };
            listenToPointer(stage, () => hand);
        }""",
        [board_data(genre.rules.fully_clued(grid, random_loop(genre, grid, Random(0)))), places],
    )
    for place in places:
        page.click(f'[data-place="{place}"]')
    assert page.evaluate("tapped") == places
