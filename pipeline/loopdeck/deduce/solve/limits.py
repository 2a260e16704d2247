"""What a generated puzzle's solve may and must use."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from loopdeck.deduce.engine import UNLIMITED
from loopdeck.deduce.solve.insights import LATEST_ONSET, Insights, default_insights, is_roomy
from loopdeck.deduce.solve.score import level_name
from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.techniques.lookahead import FAIR, SHORT
from loopdeck.deduce.techniques.technique import EASY, EXPERT, HARD, Lookahead, Technique
from loopdeck.errors import InputError, quoted, suggestion
from loopdeck.model import Grid, Wish


class Limits(NamedTuple):
    level: int | None = None  # None for any
    lookahead: int | None = None
    needs: tuple[str, ...] = ()
    avoid: tuple[str, ...] = ()
    insights: Wish | None = None
    #: Whether the defaults for the number of insights, the onset and variety apply.
    paced: bool = True
    #: Whether the others do: a fair look-ahead, unless one is given, and an easy link to start from.
    soft: bool = True

    @property
    def are_asked(self) -> bool:
        """Whether a recipe set any, besides the level."""
        return (
            bool(self.needs or self.avoid)
            or self.lookahead is not None
            or self.insights not in (None, Wish())
        )

    @property
    def seeks_insights(self) -> bool:
        return self.top_level > EASY and (self.insights is None or self.insights.low > 0)

    def is_paced(self, grid: Grid) -> bool:
        return self.paced and self.seeks_insights and is_roomy(grid)

    def fewest_insights(self, grid: Grid, level: int) -> int:
        """For a paced puzzle; 0 for any other."""
        usual = default_insights(grid, level) if self.is_paced(grid) else 0
        return int(self.insights.low) if self.insights and usual else usual

    def allows_variety(self, techniques: Sequence[Technique]) -> bool:
        """Whether a puzzle could have insights of two techniques."""
        tricks = [each for each in self.allowed(techniques) if self.level in (None, each.level)]
        return len(tricks) > 1 and (not self.insights or self.insights.most > 1)

    def shortfall(self, grid: Grid, level: int, insights: Insights) -> str | None:
        """What is wrong with the insights of a solve."""
        if self.insights and not self.insights.allows(len(insights.steps)):
            return "wrong number of insights"
        if not (fewest := self.fewest_insights(grid, level)):
            return None
        if len(insights.steps) < fewest:
            return "too few insights"
        return "late onset" if insights.onset > LATEST_ONSET else None

    @property
    def top_level(self) -> int:
        return EXPERT if self.level is None else self.level

    @property
    def most_moves(self) -> int:
        """In any one step."""
        default = FAIR if self.soft else UNLIMITED
        most = default if self.lookahead is None else self.lookahead
        return min(most, {HARD: SHORT, EXPERT: UNLIMITED}.get(self.top_level, 0))

    def allowed(self, techniques: Sequence[Technique]) -> list[Technique]:
        """Those that the level and the look-ahead leave, and that are not to be avoided."""
        allowed = [t for t in techniques if t.level <= self.top_level and t.name not in self.avoid]
        fewest_moves = {HARD: 1, EXPERT: SHORT + 1}
        return [
            t for t in allowed if not isinstance(t, Lookahead) or fewest_moves[t.level] <= self.most_moves
        ]

    def check(self, techniques: Sequence[Technique]) -> None:
        """Raise InputError if no puzzle could meet the limits."""
        by_name, allowed = {technique.name: technique for technique in techniques}, self.allowed(techniques)
        for key, names in (("needs", self.needs), ("avoid", self.avoid)):
            for name in names:
                if name not in by_name:
                    raise InputError(
                        f"{key}: there is no technique {quoted(name)}; {suggestion(name, by_name)}"
                    )
        for technique in map(by_name.__getitem__, self.needs):
            if technique.name in self.avoid:
                raise InputError(f"{technique.name} is in both needs and avoid")
            if technique.level > self.top_level:
                raise InputError(
                    f"needs: {technique.name} would make a puzzle {level_name(technique.level)}, "
                    f"not {level_name(self.top_level)}"
                )
            if technique not in allowed:
                raise InputError(f"needs: {technique.name} takes more than a lookahead of {self.lookahead}")
        if self.level == EASY and self.insights and self.insights.low:
            raise InputError("insights: an easy puzzle has none; give the easy ones a shelf of their own")
        if self.level is not None and all(technique.level < self.level for technique in allowed):
            level = level_name(self.level)
            if any(
                technique.level == self.level and technique.name not in self.avoid for technique in techniques
            ):
                raise InputError(
                    f"lookahead: an {level} puzzle has a step of at least {SHORT + 1} moves, not "
                    f"{self.lookahead}"
                )
            raise InputError(f"avoid: that leaves no {level} technique")

    def misses(self, trace: Trace) -> Counter[str]:
        """How often a solve uses a technique to avoid, and the techniques that it needs but does not use."""
        misses = Counter[str]()
        if self.needs or self.avoid:
            used = {step.technique.name for step in trace.steps}
            misses.update(f"does not need {name}" for name in self.needs if name not in used)
            names = (move.technique.name for step in trace.steps for move in step.all_moves())
            misses.update(f"needs {name}" for name in names if name in self.avoid)
        return misses
