"""The `newsnav` command."""
