"""How to play a game: its rules and tips, how to read its clues, and a worked example."""

from collections.abc import Iterator, Sequence

from loopdeck.deduce.words.explanation import Explanation, ToldStep
from loopdeck.deduce.words.hints import printed
from loopdeck.deduce.words.lines import text_of
from loopdeck.genres.genre import Lesson
from loopdeck.genres.rulebook import Sentence, plain, rulebook
from loopdeck.model import Puzzle
from loopdeck.publish import Worked
from loopdeck.publish.argument import Panel, panels, position
from loopdeck.publish.frame import Frame
from loopdeck.publish.print.common.press import GAP, Data, Press

_EXAMPLE_STEPS = 4


def teaching(press: Press, worked: Worked, columns: int, cell: float) -> Data:
    """The rules; and figures, so many across, that teach the clues and solve an example."""
    genre, puzzle, loop = press.deck.genre, worked.entry.puzzle, worked.entry.solution
    most = max(cell, 2.4 * press.type.least)
    frame = press.frame(puzzle, (press.width + GAP) / columns - GAP, 0.3 * press.height, most)
    rules, tips = _rules_and_tips(press, puzzle)
    taught = genre.presentation.lessons(puzzle, loop)
    across = max(1, min(len(taught), int(press.width / (11 * press.type.body))))
    bare = press.frame(
        puzzle,
        (press.width + GAP) / across - GAP,
        0.3 * press.height,
        max(22, 2.4 * press.type.least),
        named=False,
    )
    lessons = [
        {
            "picture": press.panel(puzzle, _lesson_panel(puzzle, loop, each), bare),
            "text": press.say(each.word, **each.values),
        }
        for each in taught
    ]
    example = [
        {"picture": press.picture(puzzle, frame), "text": press.say("example_start")},
        *_example_steps(press, worked, frame),
        {"picture": press.picture(puzzle, frame, loop), "text": press.say("example_end")},
    ]
    return {
        "rules": rules,
        "tips": tips,
        "lessons": lessons,
        "example": example,
        "columns": columns,
        "across": across,
    }


def _lesson_panel(puzzle: Puzzle, loop: int, lesson: Lesson) -> Panel:
    answer, counted = (puzzle.grid.facts(marks, 0) for marks in (puzzle.marked(loop), lesson.links))
    return Panel(answer & ~counted, clues=lesson.clues, found=counted, shaded=lesson.cells)


def _rules_and_tips(press: Press, example: Puzzle) -> tuple[list[Sentence], list[Sentence]]:
    """A rule about one kind of clue is printed only if some board has such a clue."""

    def sentences(key: str, stock: list[Sentence]) -> list[Sentence]:
        lines = filter(str.strip, press.say(key).splitlines())
        return stock if press.words[key].strip() in ("", plain(stock)) else [[(x, False)] for x in lines]

    book = rulebook(press.deck.genre)
    rules, more = sentences("rules", book.rules), []
    boards = [example, *(entry.puzzle for entry in press.deck.entries)]
    for kind, stock in book.by_kind.items():
        rule = sentences(f"rule_{kind}", [stock])
        # A publisher's own rules are taken as complete, unless this one is reworded too.
        if any(board.of_kind(kind) for board in boards) and (rules == book.rules or rule != [stock]):
            more += rule
    return rules + more, sentences("tip_list", book.tips)


def _example_steps(press: Press, worked: Worked, frame: Frame) -> Iterator[Data]:
    """The first use of each technique; and if none of those draws a line, the first uses that do."""
    puzzle, steps = worked.entry.puzzle, worked.explanation.steps
    told = telling(puzzle, worked.explanation)
    drawing = [index for index in told if steps[index].facts & puzzle.grid.all_links]
    shown = _first_uses(steps, told)
    if set(shown).isdisjoint(drawing):
        shown += _first_uses(steps, drawing)
    shown = sorted(shown[:_EXAMPLE_STEPS])
    for index in shown:
        step, skipped = steps[index], index != told[0] and index - 1 not in shown
        panel = panels(puzzle, step, position(steps[:index]))[0]
        text = text_of(step.lines) if press.quotes_solver else press.summary(step.technique)
        yield {
            "picture": press.panel(puzzle, panel, frame),
            "text": f"{press.say('example_later')} {text}".strip() if skipped else text,
        }


def _first_uses(steps: Sequence[ToldStep], indexes: list[int]) -> list[int]:
    firsts: dict[str, int] = {}
    for index in indexes:
        firsts.setdefault(steps[index].technique, index)
    return [*firsts.values()]


def telling(puzzle: Puzzle, explanation: Explanation) -> list[int]:
    """The steps from the first that the board does not show already, to the one that draws the last link."""
    steps, shown = explanation.steps, printed(puzzle)
    last = max(n for n, step in enumerate(steps) if step.facts & puzzle.grid.all_links)
    return [n for n in range(last + 1) if steps[n].facts & ~shown]
