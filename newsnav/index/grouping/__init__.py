"""Group the articles on one event into a story."""
