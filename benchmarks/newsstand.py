"""News sites on loopback, for benchmarks: real articles, set in real pages, announced by feeds of teasers."""

import gzip
import random
import threading
import time
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from lxml import etree, html

from benchmarks.extraction import pages
from benchmarks.measuring import rows

ITEMS_A_FEED = 40
_SLOT = "ARTICLE-GOES-HERE"


def articles(data):
    """The BBC and AllSides articles, in a fixed random order."""
    files = (data / "news" / name / "articles.jsonl" for name in ("bbc", "allsides"))
    every = [article for file in files for article in rows(file)]
    random.Random(0).shuffle(every)
    return every


def shells(data):
    """Each real page with a slot where its own article was, so that extraction has its usual work."""
    for body, truth in pages(data):
        root, truth = html.fromstring(body.decode(errors="replace").encode()), " ".join(truth.split())
        own = [p for p in root.iter("p") if (text := " ".join(p.text_content().split())) and text[:60] in truth]
        if len(own) >= 5:
            slot = max(own, key=lambda p: len(p.text_content()))
            for paragraph in own:
                paragraph.clear()
            slot.text = _SLOT
            yield etree.tostring(root, method="html", encoding="unicode")


def open_sites(data, chosen):
    """A site for each 40 articles."""
    frames = list(shells(data))
    starts = range(0, len(chosen), ITEMS_A_FEED)
    return [Site(chosen[start : start + ITEMS_A_FEED], frames, start) for start in starts]


class Site(ThreadingHTTPServer):
    def __init__(self, chosen, frames, first):
        super().__init__(("127.0.0.1", 0), _Handler)
        base = f"http://127.0.0.1:{self.server_port}"
        self.feed, self.delay, self.bodies, items = f"{base}/feed", 0.0, {}, []
        for number, article in enumerate(chosen, first):
            paragraphs = "</p><p>".join(escape(line) for line in article["text"].splitlines() if line.strip())
            self.bodies[f"/{number}"] = frames[number % len(frames)].replace(_SLOT, paragraphs)
            title, teaser = escape(article["title"]), escape(" ".join(article["text"].split()[:25]))
            items.append(f"<item><title>{title}</title><link>{base}/{number}</link>")
            items.append(f"<description>{teaser}…</description></item>")
        self.bodies["/feed"] = (
            f'<rss version="2.0"><channel><title>Site {first}</title>{"".join(items)}</channel></rss>'
        )
        self.bodies = {path: gzip.compress(body.encode(), 1) for path, body in self.bodies.items()}
        threading.Thread(target=self.serve_forever, daemon=True).start()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        time.sleep(self.server.delay)
        unchanged = self.headers["If-None-Match"] == '"1"'
        body = b"" if unchanged else self.server.bodies.get(self.path, b"")
        self.send_response(304 if unchanged else 200 if body else 404)
        self.send_header("Content-Type", "application/xml" if self.path == "/feed" else "text/html; charset=utf-8")
        self.send_header("Content-Encoding", "gzip" if body else "identity")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", '"1"')
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
