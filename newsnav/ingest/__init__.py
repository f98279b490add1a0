"""Fetch, parse, clean and refresh."""
