"""Sessions for clients that can't keep a session id, and know a conversation by its history or by a name."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from sqlalchemy.exc import IntegrityError

from newsnav.service.app import Newsnav
from newsnav.storage import aliases
from newsnav.storage.aliases import AliasedSession


def find_session(product: Newsnav, keys: Sequence[str]) -> AliasedSession | None:
    with product.database.read() as connection:
        return aliases.find(connection, keys)


def name_session(product: Newsnav, session_id: str, turns: Mapping[str, int | None]) -> None:
    # If another replica takes an alias at the same moment, it may keep it.
    with suppress(IntegrityError), product.database.write() as connection:
        aliases.add(connection, session_id, turns)


def rewind_session(product: Newsnav, session_id: str, turn: int) -> None:
    """Undo the turns after number `turn`, and forget the histories that led to them."""
    with product.database.write() as connection:
        aliases.forget_after(connection, session_id, turn)
    product.rewind(session_id, turn)
