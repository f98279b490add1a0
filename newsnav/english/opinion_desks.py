"""What English publishers call their opinion pages, in addresses, tags and headlines."""

import re

_DESKS = frozenset(
    (
        *("opinion", "opinions", "op ed", "op eds", "oped", "opeds", "editorial", "editorials", "commentary"),
        *("commentaries", "comment", "commentisfree", "comment is free", "column", "columns", "columnist"),
        *("columnists", "letters", "letters to the editor", "viewpoint", "viewpoints", "guest essay", "guest column"),
        *("opinion columns", "opinion and analysis", "editorial board", "our view"),
    )
)
_HEADLINE_PARTS = re.compile(r"[:|\[\]()]| [-–—] ")
_LEADER = re.compile(r"The \w+(?: \w+)? view on ")


def is_opinion_desk(name: str) -> bool:
    """The whole name must match: the tag "public opinion" is a subject, and so is a court's opinion."""
    return " ".join(re.findall(r"[^\W_]+", name.lower())) in _DESKS


def is_labelled_opinion(headline: str) -> bool:
    parts = [part for part in _HEADLINE_PARTS.split(headline) if part.strip()]
    return bool(_LEADER.match(headline)) or (len(parts) > 1 and any(map(is_opinion_desk, (parts[0], parts[-1]))))
