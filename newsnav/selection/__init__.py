"""Which sentence to say next, learned by compound assessment."""
