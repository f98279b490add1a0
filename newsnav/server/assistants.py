"""What the two ways in for assistants, Wyoming and the chat API, have in common."""

from newsnav.conversation.api import TurnReply


def was_meant_for_another(reply: TurnReply) -> bool:
    """Would the policy have kept silent, had the words not been addressed to newsnav? So it is with "lights off"."""
    return bool(reply.values) and max(reply.values, key=reply.values.__getitem__) == "KS"
