"""Fits the answer ranker and its judge."""
