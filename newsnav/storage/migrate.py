"""Bring a database's tables up to this release."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from newsnav.errors import BadInput

MIGRATIONS = Path(__file__).with_name("migrations")
FORMATS = sorted(file.name.partition("_")[0] for file in MIGRATIONS.glob("versions/*.py"))  # Alembic's revisions


def upgrade(connection: Connection) -> None:
    is_new = not inspect(connection).has_table("alembic_version")
    if is_new and connection.dialect.name == "postgresql":
        _check_encoding(connection)
    stored = None if is_new else connection.scalar(text("SELECT version_num FROM alembic_version"))
    if stored is not None and stored not in FORMATS:
        raise BadInput(
            f"This database has format {stored}, from a newer newsnav; this release reads up to {FORMATS[-1]}. "
            "Upgrade newsnav, or restore a backup made by this release."
        )
    if stored != FORMATS[-1]:
        from alembic import command, config  # a fifth of a short command's time

        options = config.Config(attributes={"connection": connection})
        options.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(options, "head")


def _check_encoding(connection: Connection) -> None:
    if (encoding := connection.scalar(text("SHOW server_encoding"))) != "UTF8":
        raise BadInput(
            f"This database's encoding is {encoding}, and news needs UTF8. "
            "Make one with: CREATE DATABASE newsnav ENCODING 'UTF8' TEMPLATE template0"
        )
