"""The running product: turns, jobs and storage put together for the ways in."""
