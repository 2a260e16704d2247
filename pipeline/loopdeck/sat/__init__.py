"""Proofs of uniqueness, and exact counts, by SAT."""

from loopdeck.sat.prover import Judgement, Verdict, judge, solutions

__all__ = ["Judgement", "Verdict", "judge", "solutions"]
