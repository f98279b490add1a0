"""The version of an analysis. Articles that were analysed under another one are analysed again."""

from functools import cache
from hashlib import blake2b

from newsnav.language.pretrained import REVISIONS, SPACY_PACKAGE, SPACY_VERSION
from newsnav.paths import MODELS

CODE = 8  # raise this with any change that alters what is stored for some article


@cache
def analysis_version() -> str:
    from newsnav.language import boilerplate, embedder, news_value, openings, opinion  # slow to import

    embedding = (embedder.REPOSITORY, REVISIONS.get(embedder.REPOSITORY), embedder.WEIGHTS, embedder.LONGEST)
    parts = (SPACY_PACKAGE, SPACY_VERSION, *embedding)
    digest = blake2b(repr(parts).encode(), digest_size=8)
    for file in (boilerplate.FILE, *news_value.FILES, openings.FILE, opinion.FILE):
        digest.update((MODELS / file).read_bytes())
    return f"{CODE}-{digest.hexdigest()}"
