"""The careful solve. Start with trace.py, which is what the rest of the package calls."""
