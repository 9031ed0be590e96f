"""A loopback HTTP server that honours `Range`, and can cut a transfer off."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.answer()

    def do_GET(self):
        body = self.answer()
        self.wfile.write(body[: self.server.cut.pop(self.path, len(body))])

    def answer(self):
        body = self.server.files.get(self.path)
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if self.server.ranges else 0
        self.server.requests.append((self.command, self.path, start))
        status = 404 if body is None else 416 if start >= len(body) else 206 if start else 200
        body = (body or b"")[start:]
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body

    def log_message(self, *_):
        pass


@contextmanager
def serve():
    """Yield a server; put content in `files` by path, and in `cut` where to stop sending, once."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.cut, server.requests, server.ranges = {}, {}, [], True
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
