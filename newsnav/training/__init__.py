"""Everything that fits a file in `models/`."""
