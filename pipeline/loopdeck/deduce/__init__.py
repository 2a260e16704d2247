"""Solving as a person does: named techniques, the easiest first. docs/glossary.md has the words.

engine       what the local rules force, and what follows from a supposition: numbers in, numbers out
techniques   the shared techniques: each a name, a level, its words and a way to find it
solve        the careful solve, which never sees the answer: steps, level and score
quick        the generator's question, asked with the answer in hand: do the techniques still finish?
words        a solve as lines, hints and walkthroughs

Each imports only from those above it.
"""
