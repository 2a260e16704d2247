"""The independent verifier.

It reads a deck's JSON and nothing else, uses only the standard library, and repeats the rules on
purpose: a mistake in shared code would fool SAT and deduction alike.
"""

from .deck import DEFAULT_TIMEOUT, Problem, check_puzzle, check_repeats, load_puzzle
from .manifest import check_manifest
