"""Measurements beside stock alternatives. Each runs as `python -m benchmarks.NAME`."""
