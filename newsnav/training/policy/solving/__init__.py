"""Solvers and a simulator for any POMDP, on arrays that know nothing of news."""
