"""Proofs of uniqueness, and exact counts, by SAT."""

from loopdeck.sat.prover import Judgement, Verdict, has_one_loop, judge, solutions
