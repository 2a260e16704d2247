"""The pipeline: sample > prove > grade > dedupe > curate. No stage asks which genre it has."""
