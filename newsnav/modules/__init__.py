"""The seven dialogue modules."""
