"""Limits a whole HTTP reply in time and size. The timeout of requests limits only the wait for each byte."""

import http.client
import io
import socket
import time
from typing import Any

from requests.adapters import HTTPAdapter

WIRE_LIMIT = 1_000_000


class BoundedStream(io.RawIOBase):
    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._stream = connection.makefile("rb", buffering=0)
        self._deadline = time.monotonic() + (connection.gettimeout() or 0)
        self._bytes_left = WIRE_LIMIT

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int | None:
        if (seconds_left := self._deadline - time.monotonic()) <= 0:
            raise TimeoutError("timed out")
        if self._bytes_left <= 0:
            raise OSError(f"the reply is longer than {WIRE_LIMIT:,} bytes")
        self._connection.settimeout(seconds_left)
        count = self._stream.readinto(buffer)
        self._bytes_left -= count or 0
        return count

    def close(self) -> None:
        self._stream.close()
        super().close()


class BoundedResponse(http.client.HTTPResponse):
    def __init__(self, sock: socket.socket, *arguments: Any, **options: Any) -> None:
        super().__init__(sock, *arguments, **options)
        unbounded, self.fp = self.fp, io.BufferedReader(BoundedStream(sock))
        unbounded.close()


class BoundedAdapter(HTTPAdapter):
    """Its read timeout covers the headers and the body, also of a reply that is drained before a retry."""

    def get_connection_with_tls_context(self, *arguments: Any, **options: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*arguments, **options)
        if pool.ConnectionCls.response_class is not BoundedResponse:
            pool.ConnectionCls = type("BoundedConnection", (pool.ConnectionCls,), {"response_class": BoundedResponse})
        return pool
