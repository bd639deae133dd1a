"""Counting what a local server sends."""

import select
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit


@contextmanager
def counting(address: str, prefix: str = "") -> Iterator[tuple[str, list[int]]]:
    """Yields another address for the server on 127.0.0.1, and the sizes of what it sends through that one.

    A `prefix` is taken off the path of each request, as some hosts' proxies do.
    """
    sizes: list[int] = []

    class Relay(BaseRequestHandler):
        def handle(self) -> None:
            with socket.create_connection(("127.0.0.1", urlsplit(address).port)) as server, suppress(OSError):
                other = {server: self.request, self.request: server}
                while data := (sender := select.select(list(other), [], [])[0][0]).recv(2**16):
                    if sender is server:
                        sizes.append(len(data))
                    elif data.startswith((b"GET ", b"POST ")):
                        data = data.replace(f" {prefix}/".encode(), b" /", 1)
                    other[sender].sendall(data)

    with ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{relay.server_address[1]}", sizes
        finally:
            relay.shutdown()
