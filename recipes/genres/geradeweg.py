"""Geradeweg, as a game of your own. To play it, set LOOPDECK_GENRES to this folder; see docs/games.md."""

from loopdeck.genres import Game

NUMBERS = range(1, 26)  # the widest board has runs of 25 links


def ways(number):
    """The loop turns on the number, with two legs that long; or runs straight through it, that far in all."""
    if number == "?":  # any number; some published puzzles have one
        yield from ["L R", *(corner(legs) for legs in NUMBERS)]
        return
    yield corner(number)
    for left in range(1, number):
        yield f"{'L' * left}l {'R' * (number - left)}r"


def corner(legs):
    return f"{'R' * legs}r {'D' * legs}d"


def test(loop, cell, number):
    """The same rule, said of a finished loop."""
    if cell not in loop:
        return False
    at = loop.index(cell)
    onward = loop[at:] + loop[:at]
    back = [cell, *reversed(onward[1:])]
    ahead, behind = straight_links(onward), straight_links(back)
    turns = onward[1][0] != back[1][0] and onward[1][1] != back[1][1]
    length = ahead if turns else ahead + behind
    return (ahead == behind or not turns) and number in (length, "?")


def straight_links(cells):
    """How many links a line runs from its first cell before it turns."""
    (x, y), (next_x, next_y) = cells[:2]
    links = 1
    while cells[links + 1] == (x + (links + 1) * (next_x - x), y + (links + 1) * (next_y - y)):
        links += 1
    return links


GAME = Game(
    title="Geradeweg",
    rules=[
        "Draw one loop that passes through every number. It need not visit the other cells.",
        "Each straight run that passes through a number, or ends on it, is that many links long.",
    ],
    tips=["Where the loop turns on a number, its two legs are equally long.", "It always turns on a 1."],
    values=[*NUMBERS, "?"],
    ways=ways,
    test=test,
)
