"""Beliefs, solvers and simulation, on arrays that know nothing of news."""
