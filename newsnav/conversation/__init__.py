"""The nouns of a conversation: request, state, memory, reply and segment."""
