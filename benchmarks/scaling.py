"""Homes of other sizes, made from one real home: `python -m benchmarks.scaling HOME NEW_HOME ARTICLES`.

A smaller home keeps every nth article. A larger one adds copies, each set a day earlier than the last, with a numbered
headline and address, in stories of their own, and with the original's analysis.
"""

import argparse
import shutil
from contextlib import closing
from datetime import timedelta
from itertools import count, islice
from pathlib import Path

from msgspec import structs
from sqlalchemy import delete, insert, select

from newsnav.index.search import open_search
from newsnav.language.analysis import Analysis
from newsnav.language.version import analysis_version
from newsnav.settings import Settings
from newsnav.storage.database import Database
from newsnav.storage.edition import next_revision
from newsnav.storage.stories import signatures
from newsnav.storage.tables import analyses, articles


def copies(originals):
    for number in count(1):
        for row in originals:
            analysis, title = Analysis.from_bytes(row.analysis), f"{row.title} ({number})"
            headline = structs.replace(analysis.sentences[0], text=title, spoken=title)
            article = {column.name: getattr(row, column.name) for column in articles.c} | {
                "title": title,
                "url": f"{row.url}/{number}",
                "story_id": f"{row.story_id[:28]}{number:04}",
                "published": row.published - timedelta(days=number),
            }
            yield article, Analysis((headline, *analysis.sentences[1:]), analysis.vectors).to_bytes(), row.signature


def resize(home, new_home, size):
    shutil.copytree(home, new_home, ignore=shutil.ignore_patterns("search"))
    with closing(Database(Settings(home=new_home))) as database:
        with database.write() as connection:
            whole = select(articles, analyses.c.analysis, signatures.c.signature).select_from(articles)
            originals = connection.execute(whole.join(analyses).join(signatures)).all()
            if size < len(originals):
                kept = [originals[n * len(originals) // size].id for n in range(size)]
                connection.execute(delete(articles).where(articles.c.id.not_in(kept)))
            version = analysis_version()
            revision, ids = next_revision(connection), count(max(row.id for row in originals) + 1)
            for article, analysis, signature in islice(copies(originals), max(0, size - len(originals))):
                new_id = next(ids)
                connection.execute(insert(articles), article | {"id": new_id, "revision": revision})
                connection.execute(insert(analyses), {"article_id": new_id, "analysis": analysis, "version": version})
                connection.execute(insert(signatures), {"article_id": new_id, "signature": signature})
        open_search(new_home / "search", database)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    parser.add_argument("new_home", type=Path)
    parser.add_argument("size", type=int)
    resize(**vars(parser.parse_args()))
