"""Beliefs and solved plans, on arrays that know nothing of news."""
