"""What the listener meant: intent, focus and control phrases."""
