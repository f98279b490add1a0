"""The access tokens that newsnav made for itself. They are in the database so that replicas share them."""

from secrets import token_urlsafe

from sqlalchemy import delete, insert, select

from newsnav.settings import Settings
from newsnav.storage.database import Database
from newsnav.storage.tables import tokens

ROLES = ("talk", "admin")


def given_tokens(settings: Settings) -> dict[str, str]:
    """By role, those that the settings give in place of newsnav's own."""
    given = {"talk": settings.talk_token, "admin": settings.admin_token}
    return {role: token.get_secret_value() for role, token in given.items() if token}


def stored_tokens(database: Database, *, renew: bool = False) -> dict[str, str]:
    """One for each role, made on first use."""
    with database.lock("tokens"), database.write() as connection:
        if renew:
            connection.execute(delete(tokens))
        if connection.execute(select(tokens)).first() is None:
            connection.execute(insert(tokens), [{"role": role, "token": token_urlsafe(32)} for role in ROLES])
        return {row.role: row.token for row in connection.execute(select(tokens))}
