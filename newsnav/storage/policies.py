"""Retrained policies. The latest is in use; before the first, the shipped policy is."""

from datetime import datetime

from sqlalchemy import Connection, delete, func, insert, select

from newsnav.storage.tables import policies

_LATEST = policies.c.id == select(func.max(policies.c.id)).scalar_subquery()
KEPT = 20  # as far back as a rollback reaches before the shipped policy


def version_in_use(connection: Connection) -> str | None:
    version: str | None = connection.scalar(select(policies.c.version).where(_LATEST))
    return version


def in_use(connection: Connection) -> bytes | None:
    policy: bytes | None = connection.scalar(select(policies.c.policy).where(_LATEST))
    return policy


def adopt(connection: Connection, version: str, policy: bytes, at: datetime) -> None:
    connection.execute(insert(policies).values(version=version, policy=policy, adopted=at))
    kept = select(policies.c.id).order_by(policies.c.id.desc()).limit(KEPT)
    connection.execute(delete(policies).where(policies.c.id.not_in(kept)))


def roll_back(connection: Connection) -> bool:
    return connection.execute(delete(policies).where(_LATEST)).rowcount == 1
