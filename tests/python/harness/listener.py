"""A loopback server that stands in for a webhook and for a heartbeat monitor."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SECRET = "s3cr3t-in-the-path"


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        server, mood = self.server, self.server.mood
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if mood == "silent":
            server.closing.wait()
        elif mood == "dripping":
            with suppress(OSError):
                self.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
                while not server.closing.wait(0.1):
                    self.wfile.write(b"z")
        else:
            if mood == "well":
                server.posts.append(json.loads(body)) if body else server.gets.append(self.path)
            self.send_response(200 if mood == "well" else 500)
            self.end_headers()
            self.wfile.write(server.reply)

    do_GET = do_POST = answer

    def log_message(self, *arguments):
        pass


class Listener(ThreadingHTTPServer):
    """`mood` is well, refusing, silent or dripping. Only what it takes when well is kept."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.mood, self.posts, self.gets, self.closing = "well", [], [], threading.Event()
        self.reply = b"ok"
        self.address = f"127.0.0.1:{self.server_port}"
        self.alert_url, self.heartbeat_url = f"json://{self.address}/{SECRET}", f"http://{self.address}/{SECRET}"

    def alerts(self):
        """Those since the last call."""
        posts, self.posts = self.posts, []
        return posts

    def headlines(self):
        return [alert["title"].partition(": ")[2] for alert in self.alerts()]

    def beats(self):
        gets, self.gets = self.gets, []
        return [path.removeprefix(f"/{SECRET}") for path in gets]


@contextmanager
def listening():
    with Listener() as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
