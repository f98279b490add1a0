"""Sessions hold their last reply as segments, a listener's latest session can be found, and a turn can be undone."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_SESSIONS = sa.table("sessions", sa.column("id", sa.String), sa.column("state", sa.LargeBinary))
_ACTS = {"TP": "topic", "ST": "more", "QA": "question"}


def upgrade() -> None:
    op.add_column("turns", sa.Column("rewind", sa.LargeBinary))
    op.drop_index("ix_sessions_listener", "sessions")
    op.create_index("ix_sessions_listener_updated", "sessions", ["listener", "updated"])
    connection = op.get_bind()
    for session_id in connection.scalars(sa.select(_SESSIONS.c.id)).all():
        this = _SESSIONS.c.id == session_id
        state = json.loads(connection.execute(sa.select(_SESSIONS.c.state).where(this)).scalar_one())
        connection.execute(sa.update(_SESSIONS).where(this).values(state=json.dumps(_state(state)).encode()))


def _state(state: dict[str, Any]) -> dict[str, Any]:
    state["recent"] = state.pop("said", [])
    if offer := state.get("offer"):
        text, focus = offer.pop("text", ""), offer.pop("focus", None)
        if text or focus:
            offer["request"] = {"act": _ACTS[offer["action"]], "text": text, "subject": focus}
    if last := state.get("last_reply"):
        text, quotes = last.pop("text"), last.pop("quotes")  # each quote is [sentence, start, end, new]
        last["sources"] = [sentence for sentence, *_ in quotes]
        last["new"] = [sentence[1] for sentence, _, _, new in quotes if new]
        segments, at = [], 0
        for sentence, start, end, _ in sorted(quotes, key=lambda quote: quote[1]):
            first, after = round(start * len(text)), round(end * len(text))
            segments += [["own", text[at:first].strip()], ["quote", text[first:after], sentence]]
            at = after
        last["segments"] = [segment for segment in [*segments, ["own", text[at:].strip()]] if segment[1]]
    return state
