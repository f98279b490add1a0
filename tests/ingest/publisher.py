"""A news site on loopback. Everything that it publishes is invented."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from xml.sax.saxutils import escape

TITLE = "Harbour bridge reopens after repairs"
TEASER = "The harbour bridge in Norvik reopened on Monday after two years of repairs."
BODY = [
    "Traffic crossed the harbour bridge in Norvik on Monday for the first time since repairs began two years ago.",
    "Engineers replaced all forty of its steel cables and widened the footpath on the seaward side of the deck.",
    "The work cost £31 million, which is a tenth more than the council had set aside for it in its budget.",
    "A ferry that carried commuters during the closure will keep running until the end of the summer season.",
]


def item(title=TITLE, link=None, text=TEASER, guid=None, date=None, more=""):
    fields = {"title": title, "link": link, "description": text, "guid": guid, "pubDate": date}
    return f"<item>{''.join(f'<{tag}>{escape(value)}</{tag}>' for tag, value in fields.items() if value)}{more}</item>"


def rss(*items, title="The Norvik Post", site="https://norvikpost.example/", more=""):
    channel = f"<title>{escape(title)}</title><link>{site}</link>{more}{''.join(items)}"
    spaces = 'xmlns:media="http://search.yahoo.com/mrss/"'
    return f'<?xml version="1.0"?><rss version="2.0" {spaces}><channel>{channel}</channel></rss>'.encode()


def page(paragraphs=BODY, title=TITLE, head=""):
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    menu = '<nav><a href="/">Home</a> <a href="/sport">Sport</a></nav>'
    return (
        f"<html><head><title>{title}</title>{head}</head><body>{menu}<article><h1>{title}</h1>{body}</article></body>"
    )


class Publisher(ThreadingHTTPServer):
    """Answers each path as `serve` or `handle` last said, and 404 otherwise."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.routes, self.requests, self.closing = {}, [], threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def serve(self, path, body=b"", status=200, **headers):
        return self.handle(path, lambda request: request.answer(body, status, **headers))

    def handle(self, path, handler):
        self.routes[path] = handler
        return self.url + path

    def asked(self, path):
        """The headers of each request for it."""
        return [headers for asked, headers in self.requests if asked == path]

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.partition("?")[0]
        self.server.requests.append((path, self.headers))
        with suppress(ConnectionError):
            self.server.routes.get(path, lambda request: request.answer(status=404))(self)

    def answer(self, body=b"", status=200, **headers):
        if isinstance(body, str):
            body, headers = body.encode(), {"content_type": "text/html; charset=utf-8", **headers}
        self.send_response(status)
        for name, value in {"content_length": len(body), **headers}.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
