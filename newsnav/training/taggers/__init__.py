"""Fits the act and slot taggers."""
