"""On loopback: a network that can be cut, and a publisher that can be slow."""

import json
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import BaseRequestHandler, ThreadingTCPServer


class _Serving:
    daemon_threads = True

    def __enter__(self):
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=[0.05]).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class Relay(_Serving, ThreadingTCPServer):
    """Stands between the browser and a server. A WebSocket that has been cut is silent for good."""

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Relayed)
        self.port, self.http = server.port, server.http
        self.is_cut = False
        self.loses_turns = False  # a turn arrives, but its connection is closed instead of answered


class _Relayed(BaseRequestHandler):
    is_dead = is_turn = is_socket = False

    def handle(self):
        with socket.create_connection(("127.0.0.1", self.server.port)) as far:
            threading.Thread(target=self._pass_on, args=[far, self.request], daemon=True).start()
            self._pass_on(self.request, far)

    def _pass_on(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                self.is_socket |= data.startswith(b"GET /live?")
                self.is_dead |= self.server.is_cut and self.is_socket
                if source is self.request:
                    self.is_turn |= self.server.loses_turns and data.startswith(b"POST /turn")
                elif self.is_turn:
                    break
                if not self.is_dead:
                    sink.sendall(data)
            if not self.is_dead:
                sink.shutdown(socket.SHUT_RDWR)


class Publisher(_Serving, ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Published)
        self.files, self.awake = {}, threading.Event()
        self.awake.set()

    def feed(self, name, *articles):
        """The address of a JSON Feed. An article is its title, its text and any more fields."""
        items = [
            {"id": title, "url": f"{self.url}/{name.split()[0]}/{n}", "title": title, "content_text": text, **more}
            for n, (title, text, more) in enumerate(articles)
        ]
        path = f"/{name.split()[0]}.json"
        self.files[path] = json.dumps({"version": "https://jsonfeed.org/version/1.1", "title": name, "items": items})
        return self.url + path


class _Published(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.awake.wait(120)
        body = self.server.files.get(self.path.partition("?")[0])
        self.send_response(200 if body else 404)
        self.send_header("Content-Type", "application/feed+json")
        self.end_headers()
        self.wfile.write((body or "").encode())

    def log_message(self, *_):
        pass
