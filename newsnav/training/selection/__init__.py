"""Fits the choice of sentences."""
