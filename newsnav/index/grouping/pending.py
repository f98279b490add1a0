"""Give each newly analysed article its story. It keeps that story, and the story keeps its id."""

import math
from collections.abc import Sequence

from newsnav.storage import stories
from newsnav.storage.database import Database
from newsnav.storage.edition import next_revision

ROUND = 1000  # articles that are grouped together


def group_pending(database: Database) -> None:
    """The caller holds the lock on analysis."""
    while True:
        with database.read() as connection:
            rows = stories.unsigned(connection, ROUND)
        if not rows:
            return
        _group(database, rows)


def _group(database: Database, rows: Sequence[stories.AnyRow]) -> None:
    # A refresh that finds nothing new is spared these imports.
    from newsnav.index.grouping.likeness import Likeness, signature
    from newsnav.index.grouping.linkage import SignedArticle, assign
    from newsnav.language.analysis import Analysis

    def member(row: stories.AnyRow, signed: bytes) -> SignedArticle:
        return SignedArticle(
            row.story_id, signed, row.published.timestamp() / 86_400 if row.dated else math.nan, row.outlet
        )

    signatures = {row.id: signature(Analysis.from_bytes(row.analysis)) for row in rows}
    new = [row for row in rows if not row.grouped]
    assigned = []
    if new:
        known = [member(row, signatures[row.id]) for row in rows if row.grouped]
        with database.read() as connection:
            known += (member(row, row.signature) for row in stories.signed(connection))
        assigned = assign([member(row, signatures[row.id]) for row in new], known, Likeness.load())
    with database.write() as connection:
        revision = next_revision(connection)
        for row, story_id in zip(new, assigned, strict=True):
            if story_id != row.story_id:
                stories.move(connection, row.id, story_id, revision)
        stories.store_signatures(connection, signatures)
        stories.forget_purged(connection)
