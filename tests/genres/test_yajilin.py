"""Yajilin's rules, verdicts and forms."""

from collections import Counter
from functools import cache, reduce
from itertools import product
from operator import and_
from random import Random

import pytest

from loopdeck.deck import Deck, Entry
from loopdeck.deduce.quick.solver import QuickSolver
from loopdeck.deduce.solve.limits import Limits
from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.techniques.technique import EASY, HARD, MEDIUM, NESTED, reach_of
from loopdeck.deduce.words.explanation import explanation
from loopdeck.errors import InputError
from loopdeck.formats import board_csv, board_text, puzzlink, pzprv3, terminal
from loopdeck.genres.yajilin import GENRE
from loopdeck.genres.yajilin.arrows import BARE
from loopdeck.model import Clue, Puzzle, bits, mask_of, symmetries
from loopdeck.model.answer import faults
from loopdeck.model.loop import outlines
from loopdeck.publish.drawing import draw
from loopdeck.sat import solutions
from loopdeck.verify.deck import load_puzzle
from support import links, puzzle

RULES = GENRE.rules
TEXT = "yajilin 4x3\n.  .  .  0v\n.  X  .  .\n.  .  .  .\n"
STEPS = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def by_the_rules(board, loop):
    """Said with coordinates, and none of the model's constraints."""
    grid = board.grid
    clues = {divmod(clue.place, grid.width)[::-1]: clue.value for clue in board.clues}
    visited = {divmod(cell, grid.width)[::-1] for cell in grid.used_cells(loop)}
    shaded = set(product(range(grid.width), range(grid.height))) - visited - clues.keys()
    if (
        grid.crossings(loop)
        or visited & clues.keys()
        or any({(x + 1, y), (x, y + 1)} & shaded for x, y in shaded)
    ):
        return False
    return all(
        value // 4
        == sum((x + n * STEPS[value % 4][0], y + n * STEPS[value % 4][1]) in shaded for n in range(9))
        for (x, y), value in clues.items()
        if value != BARE
    )


@cache
def random_boards():
    """Each with all its answers, by brute force."""
    grid, rng, found = RULES.grid(5, 4), Random(0), []
    loops = outlines(grid)
    for loop in rng.sample([loop for loop in loops if 14 <= loop.bit_count() <= 16], 150):
        for _ in range(rng.choice((1, 100))):  # until the loop is an answer, or for a board at random
            cells = rng.sample(sorted({*grid.cells} - {*grid.used_cells(loop)}), rng.randint(2, 4))
            board = Puzzle.of(RULES, grid, (Clue("arrows", cell, rng.randint(BARE, 7)) for cell in cells))
            if by_the_rules(board, loop):
                break
        clear = (loop for loop in loops if not any(loop & grid.around[cell] for cell in cells))
        found.append((board, {loop for loop in clear if by_the_rules(board, loop)}))
    return found


@cache
def unique_boards():
    """Larger ones, whose arrows point at random and count the shading of some answer."""
    grid, rng, found = RULES.grid(6, 5), Random(0), []
    while len(found) < 16:
        cells = rng.sample(grid.cells, 4)
        bare = Puzzle.of(RULES, grid, (Clue("arrows", cell, BARE) for cell in cells))
        if loops := sorted(solutions(bare)):
            loop, ways = rng.choice(loops), {cell: rng.randrange(4) for cell in cells}
            every = bare.with_clues(
                Clue("arrows", cell, 4 * n + ways[cell]) for cell in cells for n in range(4)
            )
            board = bare.with_clues({*every.clues} - {*every.unmet(loop)})
            found += [(board, loop)] * ([*solutions(board)] == [loop])
    return found


def test_sat_finds_just_the_answers_however_the_board_is_turned():
    for number, (board, answers) in enumerate(random_boards()):
        symmetry = symmetries(board.grid)[number % 8]
        assert set(solutions(board.moved(symmetry))) == set(map(symmetry.move, answers))


def test_the_verifier_finds_just_the_answers():
    for board, answers in random_boards():
        search = load_puzzle("yajilin", {"width": 5, "height": 4, "clues": board.fields()})
        found = [links(board.grid, " ".join(search.grid.names(loop))) for loop in search.answers()]
        assert sorted(found) == sorted(answers)


def test_check_accepts_just_the_answers():
    loops = outlines(RULES.grid(5, 4))
    board, answers = max(random_boards(), key=lambda each: len(each[1]))
    assert answers and {loop for loop in loops if not faults(board, loop)} == answers
    board = puzzle(TEXT)
    assert faults(board, links(board.grid, "C2-D2 D2-D3 C3-D3 C2-C3")) == [
        "The loop misses A1, B1, C1, A2, A3 and B3, but shaded cells must not share a side."
    ]
    assert "The loop enters the bare clue in B2." in faults(
        board, links(board.grid, "A1-B1 B1-B2 A2-B2 A1-A2")
    )


@pytest.mark.slow
def test_the_careful_solver_reasons_about_shading_and_names_it():
    said, used = "", set()
    for board, answer in unique_boards():
        trace, grid = Trace(board, GENRE.techniques, NESTED), board.grid
        marks = board.marked(answer)
        true, known = grid.facts(marks, (grid.all_links | grid.shading(board.shade_rules)) ^ marks), 0
        for step in explanation(trace).steps:
            assert not step.facts & ~true and not step.needs & ~known
            known |= step.facts
            said += " ".join(line.text for line in step.lines)
        used |= {move.technique.name for each in trace.steps for move in each.all_moves()}
        assert trace.loop == answer
    assert used >= {"dead-end", "arrow-count", "corner", "short-what-if"}
    assert "would be a dead end, so shade" in said and "as on the loop" in said


def test_a_corollary_gives_just_what_all_its_ways_agree_on():
    """The careful solver reads a corollary's `forced`, and the quick one its ways."""
    rng, gave = Random(0), Counter()
    for board, answer in unique_boards():
        grid, marks = board.grid, board.marked(answer)
        true = grid.facts(marks, (grid.all_links | grid.shading(board.shade_rules)) ^ marks)
        for table in reach_of(GENRE.techniques).corollaries(board) * 4:
            # With none shaded, since the neighbours of a shaded cell are left to the cell rule.
            known = mask_of(fact for fact in bits(true & table.scope) if rng.random() < 0.5)
            known &= grid.facts(0, table.rule.links)
            agreed = reduce(
                and_, (gives for needs, gives in table.ways() if not needs & grid.opposite(known))
            )
            forced = table.gives(known)
            assert not forced & ~true and not forced & ~agreed
            assert forced == agreed & ~known or not table.clues  # a dead end is left to it too
            gave[table.subject] += bool(forced)
    assert len(+gave) >= 5


@pytest.mark.parametrize("level", [EASY, MEDIUM, HARD])
def test_the_quick_solver_finishes_what_the_careful_one_does(level):
    techniques = [each for each in GENRE.techniques if each.level <= level]
    quick = QuickSolver(techniques, Limits(level))
    done = [not quick.doubt(board, answer) for board, answer in unique_boards()]
    assert done == [Trace(board, techniques, level).solved for board, _ in unique_boards()]
    assert any(done) and (level == HARD or not all(done))


@pytest.mark.parametrize("first_row", [". . . 0v", ". . . v0", ". . . 0↓", ".,.,.,D0", "\t\t\t0d", "... 0V"])
def test_a_wide_clue_is_read_as_people_type_it(first_row):
    assert puzzle(f"yajilin 4x3\n{first_row}\n. x . .\n. . . .") == puzzle(TEXT)


def test_a_number_with_no_arrow_is_refused():
    with pytest.raises(InputError, match="line 2: D1 is '0'; a number needs an arrow"):
        puzzle(TEXT.replace("0v", "0"))


def test_it_goes_out_to_text_csv_and_a_deck_and_back():
    board = puzzle(TEXT.replace(".  .  .  .", "12> . . ."))
    deck = Deck(GENRE, "", (Entry("", board),))
    assert board_text.write_board(Entry("", puzzle(TEXT))) == TEXT
    assert puzzle(board_text.write(deck)) == puzzle(board_csv.write(deck)) == board
    assert RULES.read(board.grid, board.fields()) == board


def test_a_picture_of_an_answer_has_its_shading():
    board = puzzle("yajilin 4x3\n. . . 1v\n. X . X\n. . . .")
    (answer,) = solutions(board)
    assert "".join(terminal.draw(board, answer)).count("■") == 1
    assert 'fill="#444"' in draw(board, answer).svg and 'fill="#444"' not in draw(board).svg


def test_it_goes_out_to_puzzlink_and_back():
    wide = puzzle("yajilin 40x3\n17> X X 0v" + " ." * 36 + "\n" + ". " * 40 + "\n" + ". " * 38 + "1^ 15<")
    assert puzzlink.url(Entry("", wide)).endswith("?yajilin/40/3/9110.0.20zzzzj113f")
    for board in (wide, puzzle(TEXT), *(board for board, _ in random_boards()[:30])):
        entry = Entry("", board)
        assert puzzle(puzzlink.url(entry)) == puzzle(puzzlink.url(entry) + ".") == board
        assert puzzle(pzprv3.write(entry)) == board


@pytest.mark.parametrize("link", ["yajirin/4/3/c20a+f", "yajilin/b/4/3/c20a3.f", "yajilin/4/3/c700a0.f"])
def test_other_spellings_of_a_link(link):
    assert puzzle(f"https://puzz.link/p?{link}") == puzzle(TEXT)


def test_a_file_keeps_the_players_lines_apart_from_the_shading():
    clues, shading = ". . . 2,1\n. # . 0,-\n. . . .\n", "+ . . .\n. . . .\n. . . #\n"
    lines = "1 1 0\n0 0 0\n1 1 0\n1 0 1 0\n1 0 1 0\n"
    ((entry, drawn),) = pzprv3.drawings(f"pzprv3\nyajirin\n3\n4\n{clues}{shading}{lines}")
    assert entry.puzzle == puzzle("yajilin 4x3\n. . . 1v\n. X . X\n. . . .")
    assert [drawn] == [*solutions(entry.puzzle)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("https://puzz.link/p?yajilin/ob/4/3/c20a0.f", "variant flag 'o' .every shaded cell"),
        ("https://puzz.link/p?yajilin/4/3/c02a0.f", "D1: the number 2 has no arrow"),
        ("https://puzz.link/p?yajilin/4/3/c20a0.e", "cut off"),
        ("https://puzz.link/p?yajilin/4/3/c2", "cut off"),
        ("https://puzz.link/p?yajilin/4/3/c20a0.f11", "spells more than"),
        ("pzprv3\nyajilin\n2\n2\n. .\n. 0,1\n. .\n. .", "line 6: the number 1 has no arrow"),
        ("pzprv3\nyajilin\n2\n2\no\n. .\n. .\n. .\n. .", "line 5: it has the variant flag 'o'"),
        ("yajilin 3x2\n. . .\n. > .", "line 3: B2 is '>'; an arrow needs a number"),
        ("yajilin 3x2\n. . .\n. 31> .", "line 3: B2 is '31>'; an arrow's number runs from 0 to 30"),
        ("yajilin 61x2", "from 2 to 60"),
    ],
)
def test_bad_input_gets_its_line_and_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        puzzle(text)


def test_a_board_with_no_clue_does_not_borrow_the_solver_of_a_game_without_shading():
    rows = " 4x3\n" + ". . . .\n" * 3
    assert [*solutions(puzzle("masyu" + rows.replace(".", "B", 1)))]
    board = puzzle("yajilin" + rows)
    assert set(solutions(board)) == {loop for loop in outlines(board.grid) if by_the_rules(board, loop)}
