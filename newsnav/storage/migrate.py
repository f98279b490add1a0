"""Bring a database's tables up to this release."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from newsnav.errors import BadInput


def upgrade(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]  # newest first
    stored = MigrationContext.configure(connection).get_current_revision()
    if stored is not None and stored not in known:
        raise BadInput(
            f"This database has format {stored}, from a newer newsnav; this release reads up to {known[0]}. "
            "Upgrade newsnav, or restore a backup made by this release."
        )
    if stored != known[0]:
        command.upgrade(config, "head")
