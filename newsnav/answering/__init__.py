"""Finding the sentence that answers a question, and what else to volunteer."""
