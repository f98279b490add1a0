"""One turn, with no I/O of its own."""
