"""The paper's seven modules.

Each has `MANNERS`, a function for each act that it serves, and `respond` for any other. A function names what it needs
by the types of its parameters, and `dialogue/routing.py` gives it those. No module imports another.
"""
