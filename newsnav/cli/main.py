"""The command line. Each command imports what it needs when it runs, so that `--help` is quick."""

import gc
import os
import sys

import typer

from newsnav.cli import episode, feeds, household, intake, maintenance, policy, talk, train
from newsnav.errors import NewsnavError

app = typer.Typer(
    help="A self-hosted news reader that you talk to.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    talk.chat,
    talk.serve,
    episode.episode,
    intake.refresh,
    intake.ingest,
    maintenance.download,
    maintenance.backup,
    maintenance.restore,
    maintenance.tokens,
):
    app.command()(command)
app.add_typer(feeds.feeds, name="feeds")
app.add_typer(household.household, name="household")
app.add_typer(maintenance.listeners, name="listeners")
app.add_typer(policy.policy, name="policy")
app.add_typer(train.train, name="train")


def main() -> None:
    # Work is spread over turns and processes; a pool of BLAS threads in each would only fight over the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)  # at its usual pace the collector walks the imported modules over and over
    try:
        app(prog_name="newsnav")
    except (NewsnavError, OSError) as error:
        sys.exit(f"newsnav: {error}")
