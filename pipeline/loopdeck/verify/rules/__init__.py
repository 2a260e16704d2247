"""One rule file for each genre, named after it. It has TORUS, MIN_SIDE, KINDS and `rules(grid, clues)`.

It may raise MAX_SIDE from 26, and set ON_DOTS if its loop runs round the cells that its size counts. If its
loop never crosses and each rule reads only a few links, LEARNS chooses the search that suits large boards.
"""

from importlib import import_module
from pkgutil import iter_modules

GENRES = {
    module.name.replace("_", "-"): import_module(f".{module.name}", __name__)
    for module in iter_modules(__path__)
}
