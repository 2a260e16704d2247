"""A complete search for loops: propagate the rules, then branch where they have clashed most."""

import time
from collections.abc import Iterator

from .grid import Grid
from .rule import Rule

State = tuple[int, int]  # the links and turns that are on, and off
_MEMO_LIMIT = 500


class OutOfTime(Exception):
    pass


class Search:
    def __init__(self, grid: Grid, rules: list[Rule], seconds: float) -> None:
        self.grid, self.rules = grid, rules
        self.deadline = time.monotonic() + seconds
        self.watching: dict[int, list[Rule]] = {link: [] for link in grid.links}
        for rule in rules:
            if len(rule.memo) > _MEMO_LIMIT:
                rule.memo.clear()
            for link in rule.members:
                self.watching.setdefault(link, []).append(rule)
        self.clashes = dict.fromkeys(self.watching, 0)
        #: The links, and the turns that some rule speaks of.
        self.unknowns = sum(self.watching)

    def is_answer(self, drawing: int) -> bool:
        return self.is_one_loop(drawing) and all(rule.holds(drawing) for rule in self.rules)

    def is_one_loop(self, drawing: int) -> bool:
        return drawing > 0 and self.grid.walk(drawing & -drawing, drawing, 0) == (drawing, True)

    def answers(self) -> Iterator[int]:
        """Every answer, once."""
        return self._explore(self._settle(0, 0, self.grid.everything))

    def rival(self, answer: int) -> int | None:
        """An answer other than this one, which must be right; None once there is sure to be no other."""
        state, truth = self._settle(0, 0, self.grid.everything), self._with_turns(answer)
        # Most links fall at once: the opposite of what the answer does there leads straight to a clash.
        idle, link = 0, 1
        while state and (untried := self._undecided(state) & ~idle):
            later = untried & -link or untried
            link = later & -later
            as_answer, against = (self._decide(state, link, on) for on in (truth & link, ~truth & link))
            if self._settle(*against, link):
                idle |= link
            else:
                state, idle = self._settle(*as_answer, link), 0
        if not state:
            raise AssertionError("the search ruled out an answer that the rules accept")
        return next((other for other in self._explore(state) if other != answer), None)

    def _with_turns(self, drawing: int) -> int:
        return drawing | self.grid.turns(drawing, self.grid.cells) & self.unknowns

    def _undecided(self, state: State) -> int:
        return self.unknowns & ~(state[0] | state[1])

    @staticmethod
    def _decide(state: State, link: int, on: int) -> State:
        return (state[0] | link, state[1]) if on else (state[0], state[1] | link)

    def _explore(self, start: State | None) -> Iterator[int]:
        stack = [start]
        while stack:
            if not (state := stack.pop()):
                continue
            if undecided := self._undecided(state):
                link = max((link for link in self.clashes if link & undecided), key=self.clashes.__getitem__)
                stack += [self._settle(*self._decide(state, link, on), link) for on in (0, 1)]
            elif self.is_answer(drawing := state[0] & self.grid.everything):
                yield drawing

    def _settle(self, on: int, off: int, changed: int) -> State | None:
        """Everything that the rules force after `changed` links were decided; None on a clash."""
        if time.monotonic() > self.deadline:
            raise OutOfTime
        watching, touched = self.watching, changed
        while changed:
            link = changed & -changed
            changed ^= link
            for rule in watching[link]:
                key = on & rule.links, off & rule.links
                try:
                    implied = rule.memo[key]
                except KeyError:
                    implied = rule.memo[key] = _news(rule, *key)
                if implied is None:
                    for member in rule.members:
                        self.clashes[member] += 1
                    return None
                if implied is not _NOTHING:
                    on |= implied[0]
                    off |= implied[1]
                    changed |= implied[0] | implied[1]
            touched |= link
        # A loop that has closed is the whole drawing. One that this misses is caught by `is_answer`.
        drawn, undecided = on & self.grid.everything, self.grid.everything & ~(on | off)
        starts = drawn & touched
        while starts:
            met, closed = self.grid.walk(starts & -starts, drawn, undecided)
            if closed:
                if met != drawn or not self.is_answer(met):
                    return None
                whole = self._with_turns(met)
                return None if whole & off or on & ~whole else (whole, self.unknowns ^ whole)
            starts &= ~met
        return on, off


_NOTHING = (0, 0)


def _news(rule: Rule, on: int, off: int) -> State | None:
    if (implied := rule.implied(on, off)) is None:
        return None
    news = implied[0] & ~on, implied[1] & ~off
    return _NOTHING if news == _NOTHING else news
