"""A self-hosted news reader that you talk to. The names here are the Python API; the rest may change."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from newsnav.conversation.api import TurnReply, TurnRequest
    from newsnav.errors import NewsnavError
    from newsnav.service.app import Newsnav
    from newsnav.service.conversation import Conversation
    from newsnav.settings import Settings

__all__ = ["Conversation", "Newsnav", "NewsnavError", "Settings", "TurnReply", "TurnRequest"]

_HOMES = {
    "Conversation": "service.conversation",
    "Newsnav": "service.app",
    "NewsnavError": "errors",
    "Settings": "settings",
    "TurnReply": "conversation.api",
    "TurnRequest": "conversation.api",
}


def __getattr__(name: str) -> object:
    """Each is imported on first use, so that `newsnav --help` loads no model."""
    if name not in _HOMES:
        raise AttributeError(f"module 'newsnav' has no attribute {name!r}")
    return getattr(import_module(f"newsnav.{_HOMES[name]}"), name)
