"""One rule file for each genre, named after it. It has TORUS, MIN_SIDE, KINDS and `rules(grid, clues)`."""

from importlib import import_module
from pkgutil import iter_modules

GENRES = {
    module.name.replace("_", "-"): import_module(f".{module.name}", __name__)
    for module in iter_modules(__path__)
}
