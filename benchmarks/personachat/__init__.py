"""Compound assessment on the task of its paper: two agents who get to know each other."""
