"""Fits the policy."""
