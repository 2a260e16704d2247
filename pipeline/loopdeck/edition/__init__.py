"""Getting a deck ready to leave: what several commands share between the verifier and the page."""
