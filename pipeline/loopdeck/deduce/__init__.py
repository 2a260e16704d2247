"""Solving as a person does: named techniques, the easiest first. Grades and hints come from the trace."""
