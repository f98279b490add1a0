"""English phrases, word lists and grammar rules."""
