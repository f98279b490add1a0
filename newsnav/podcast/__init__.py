"""An episode: its script, its recording, and the documents that a podcast app reads."""
