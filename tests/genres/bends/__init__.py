"""Bends, a genre for the tests: one loop visits every cell, and turns in each that is marked T."""

from loopdeck.genres.genre import Genre, Presentation
from loopdeck.model import Count, ListedSquares, Rules, by_name, mask_of


class Turn(ListedSquares):
    name, lists, typed = "bend", {0: "bend"}, {0: "T"}

    def constraint(self, grid, clue):
        return Count(grid.around[clue.place] & mask_of(grid.rows[clue.place // grid.width]), (1,))


class BendRules(Rules):
    name, title, kinds = "bends", "Bends", by_name(Turn())
    visits_all = True


GENRE = Genre("BN", "board", BendRules(), Presentation())
