"""How soon a backlog gives a good briefing: `python -m benchmarks.first_morning ARTICLES.jsonl`.

The briefing is good once the last 24 hours are analysed and grouped into stories. The run stops there.
"""

import sys
import time
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.measuring import rows
from newsnav.ingest import analyse
from newsnav.ingest.files import ingest_file
from newsnav.settings import Settings
from newsnav.storage.database import Database


class Ready(Exception):
    pass


def main(file):
    dated = [(datetime.fromisoformat(each["published"]), len(each["text"].split())) for each in rows(file)]
    newest = max(published for published, _ in dated)
    latest = [words for published, words in dated if not (newest - published).days]

    def progress(done, _):
        if done > len(latest):  # older articles are begun only after the latest day is grouped
            raise Ready

    with TemporaryDirectory() as home, closing(Database(Settings(home=Path(home)))) as database:
        start = time.process_time()
        ingest_file(file, database)
        stored = time.process_time() - start
        with patch.object(analyse, "MOST_WORKERS", 1), suppress(Ready):
            analyse.analyse_pending(database, progress)
        ready = time.process_time() - start
    print(f"{len(dated)} articles, {sum(words for _, words in dated)} words: stored after {stored:.1f} CPU seconds")
    print(f"the last 24 hours, {len(latest)} articles and {sum(latest)} words: ready after {ready:.1f} CPU seconds")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
