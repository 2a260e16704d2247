"""The techniques that several genres share. A genre lists its own, and these, in its techniques.py."""
