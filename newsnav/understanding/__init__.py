"""What the listener meant: the act of a request, and its slots."""
