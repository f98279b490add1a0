"""What a retraction or a correction does to a stored article."""

from dataclasses import replace
from datetime import datetime

from newsnav.english.notices import Notice, marked_headline
from newsnav.ingest.incoming import PARAGRAPH_BREAK, IncomingArticle


def with_notice(article: IncomingArticle, earlier_title: str | None = None) -> IncomingArticle:
    """The article as it may be stored, given a notice in its text or a mark on its headline."""
    notice, mark = article.notice, marked_headline(article.title or "")
    is_newly_marked = earlier_title is not None and not marked_headline(earlier_title)
    if mark and (mark.certain or is_newly_marked) and (not notice or notice.kind == "corrected" != mark.kind):
        notice = Notice(mark.kind, "")
    if not notice:
        return article
    text = text_with(notice, article.text)
    if notice.kind == "corrected":
        extent = "summary" if text and article.extent == "headline" else article.extent
        return replace(article, notice=notice, text=text, extent=extent)
    # Without the notice's words the page may give them. With them, it could only bring the old text back.
    wants_page = bool(article.url) and not text
    return replace(article, notice=notice, text=text, extent="full" if text else "headline", wants_page=wants_page)


def text_with(notice: Notice | None, text: str) -> str:
    """A retraction replaces the text. A correction must be in it, so that it can be quoted."""
    if not notice:
        return text
    if notice.kind == "retracted":
        return notice.text
    return text if notice.text in text else PARAGRAPH_BREAK.join(filter(None, (text, notice.text)))


def notice_columns(notice: Notice | None, old_kind: str | None, old_text: str, now: datetime) -> dict[str, object]:
    """Listeners are told of each notice once, so `notice_at` moves only for one that is new."""
    if not notice:
        return {"notice": None, "notice_at": None}
    is_known = notice.kind == old_kind and (notice.kind == "retracted" or notice.text in old_text)
    return {} if is_known else {"notice": notice.kind, "notice_at": now}
