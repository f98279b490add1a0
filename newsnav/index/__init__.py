"""The news as the modules read it: search, stories and domain statistics."""
