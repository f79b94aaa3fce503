"""moto's S3 on loopback, behind a gate that logs each request and can spoil it."""

import logging
import os
import re
import secrets
import threading
from contextlib import contextmanager
from dataclasses import dataclass

import boto3
from botocore.config import Config
from werkzeug.serving import make_server
from werkzeug.wrappers import Request, Response

from harness.recipient import Recipient

KEY_ID, SECRET, TOKEN = "test-key-id", "test-secret-key", "test-session-token"


@dataclass
class Fault:
    """Answers `times` requests that match "METHOD /bucket/key?query" with an error, or with none hangs up."""

    pattern: str
    status: int | None
    times: float = float("inf")
    code: str = "InternalError"
    # Whether the request takes effect first, as when only the reply is lost.
    is_applied: bool = False


class S3:
    def __init__(self):
        from moto.moto_server.werkzeug_app import create_backend_app  # It takes a second, which few tests need.

        self.bucket, self.faults, self._requests = f"b{secrets.token_hex(4)}", [], []
        self._moto, self._lock = create_backend_app("s3"), threading.Lock()
        self.server = make_server("127.0.0.1", 0, self._gate, threaded=True)
        self.endpoint = f"http://127.0.0.1:{self.server.port}"
        self.url = f"s3://{self.bucket}"

    def _gate(self, environ, start_response):
        request = Request(environ)
        line = f"{request.method} {request.full_path}".rstrip("?")
        with self._lock:
            self._requests.append(line)
            fault = next((f for f in self.faults if f.times > 0 and re.search(f.pattern, line)), None)
            if fault:
                fault.times -= 1
            if not fault or fault.is_applied:
                reply = Response.from_app(self._moto, environ, buffered=True)
        if fault and not fault.is_applied:
            request.get_data()
        if fault and fault.status is None:
            environ["werkzeug.socket"].shutdown(2)
        if fault:
            # As S3 does for a bad signature, it quotes the request's headers.
            body = f"<Error><Code>{fault.code}</Code><Message>No.</Message><Seen>{request.headers}</Seen></Error>"
            reply = Response(body, fault.status or 500)
        return reply(environ, start_response)

    def requests(self):
        """Those since this was last asked."""
        fresh, self._requests = self._requests, []
        return fresh

    def keys(self, prefix=""):
        listed = self.client.list_objects_v2(Bucket=self.bucket, Prefix=prefix).get("Contents", [])
        return {item["Key"].removeprefix(prefix) for item in listed}

    def reader(self, prefix):
        return Recipient(lambda path: self.client.get_object(Bucket=self.bucket, Key=f"{prefix}/{path}")["Body"].read())


@contextmanager
def serving(monkeypatch):
    """With fixed keys and no other cloud or proxy setting, neither client looks for credentials or for another host."""
    logging.getLogger("werkzeug").setLevel(logging.CRITICAL)
    s3 = S3()
    for name in [name for name in os.environ if re.match(r"(?i)AWS_|.*_proxy$", name)]:
        monkeypatch.delenv(name)
    settings = {
        "ACCESS_KEY_ID": KEY_ID,
        "SECRET_ACCESS_KEY": SECRET,
        "SESSION_TOKEN": TOKEN,
        "DEFAULT_REGION": "us-east-1",
        "ENDPOINT_URL": s3.endpoint,
        "ALLOW_HTTP": "true",
        "EC2_METADATA_DISABLED": "true",
        "METADATA_ENDPOINT": s3.endpoint,
        "CONFIG_FILE": os.devnull,
        "SHARED_CREDENTIALS_FILE": os.devnull,
    }
    for name, value in settings.items():
        monkeypatch.setenv(f"AWS_{name}", value)
    threading.Thread(target=s3.server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        s3.client = boto3.Session().client("s3", endpoint_url=s3.endpoint, config=Config(proxies={}))
        s3.client.create_bucket(Bucket=s3.bucket)
        yield s3
    finally:
        s3.server.shutdown()
        s3.server.server_close()
