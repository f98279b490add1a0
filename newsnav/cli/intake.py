"""`newsnav ingest` and `newsnav refresh`."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from newsnav.cli.database import opened
from newsnav.errors import BadInput, TooLarge

if TYPE_CHECKING:
    from newsnav.ingest.refresh import Progress

FAILED, PARTLY_FAILED = 1, 3  # exit statuses; 2 is for wrong usage
_STEPS = {"feeds": "Polling feeds", "pages": "Fetching pages", "analysis": "Analysing articles"}


def ingest(
    files: Annotated[list[Path], typer.Argument(help="RSS, Atom, JSON Feed, JSON Lines, or CSV with a header.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print each file's counts as a line of JSON.")] = False,
) -> None:
    """Index feed files, JSON or CSV from disk. Nothing is fetched.

    A broken article is named, and the rest goes in. Exit status: 0 if all files were read, 3 if some, 1 if none.
    """
    from newsnav.ingest.files import ingest_file
    from newsnav.ingest.refresh import index_pending

    unread = 0
    with opened() as (settings, database):
        for file in files:
            try:
                result = ingest_file(file, database)
            except (BadInput, TooLarge) as error:
                warn(str(error))
                unread += 1
                continue
            for problem in result.problems:
                warn(f"{file}: {problem}")
            counts = {name: getattr(result, name) for name in ("entries", "added", "updated", "unchanged", "skipped")}
            words = ", ".join(f"{count} {name}" for name, count in counts.items())
            typer.echo(json.dumps({"file": result.file, **counts}) if as_json else f"{file}: {words}")
            unread += result.unusable
        with _bars() as progress:
            index_pending(database, settings, progress)
    _exit(unread, len(files))


def refresh(
    force: Annotated[
        bool, typer.Option("--force", help="Also poll feeds that are cached, backed off or stopped.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Poll the subscriptions once. Off a terminal it prints only what failed.

    Exit status: 0 if no feed failed, 3 if some did, 1 if all did or the refresh could not run.
    """
    from newsnav.ingest import refresh as refreshing

    with opened() as (settings, database), _bars() as progress:
        result = refreshing.refresh(database, settings, progress, force=force)
    for trouble in result.failed + (result.problems if sys.stderr.isatty() else []):
        warn(f"{trouble.feed}: {trouble.cause}")
    if as_json:
        typer.echo(json.dumps(result.as_dict()))
    elif sys.stdout.isatty() and not result.feeds:
        typer.echo("No feeds to poll. Add one with `newsnav feeds add URL`, or some with `newsnav feeds starter`.")
    elif sys.stdout.isatty():
        polled = f"Polled {result.feeds - result.waiting} of {result.feeds} feeds"
        typer.echo(f"{polled}: {result.added} new articles, {result.updated} updated, {result.pages} pages read.")
    _exit(len(result.failed), result.feeds)


def warn(message: str) -> None:
    typer.echo(f"newsnav: {message}", err=True)


def _exit(failed: int, tried: int) -> None:
    if failed:
        raise typer.Exit(FAILED if failed == tried else PARTLY_FAILED)


@contextmanager
def _bars() -> Iterator[Progress]:
    """A bar for each step that has work, on a terminal."""
    if not sys.stderr.isatty():
        yield lambda step, done, total: None
        return
    from rich import progress
    from rich.console import Console

    columns = "{task.description}", progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn()
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bars:
        tasks: dict[str, progress.TaskID] = {}

        def show(step: str, done: int, total: int) -> None:
            if step not in tasks:
                tasks[step] = bars.add_task(_STEPS[step])
            bars.update(tasks[step], completed=done, total=total)

        yield show
