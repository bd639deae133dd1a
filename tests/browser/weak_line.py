"""A line to a local server that can be cut, or left open and silent."""

import select
import socket
import threading
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit


class Relay(BaseRequestHandler):
    def handle(self):
        line, breaks = self.server, self.server.breaks
        with socket.create_connection(("127.0.0.1", line.port)) as far, suppress(OSError):
            other, dead = {far: self.request, self.request: far}, False
            while line.state != "cut":
                # A connection that has been silent stays so, as when a phone has changed its network.
                dead |= line.state == "silent" or line.breaks != breaks
                for sender in select.select(list(other), [], [], 0.05)[0]:
                    if not (data := sender.recv(2**16)):
                        return
                    if not dead and line.state == "up":
                        other[sender].sendall(data)


class Line(ThreadingTCPServer):
    daemon_threads, block_on_close = True, False

    def __init__(self, address):
        super().__init__(("127.0.0.1", 0), Relay)
        self.port, self.state, self.breaks = urlsplit(address).port, "up", 0
        self.address = f"http://127.0.0.1:{self.server_address[1]}"

    def go(self, state):
        self.state, self.breaks = state, self.breaks + (state != "up")


@contextmanager
def weak_line(address):
    with Line(address) as line:
        threading.Thread(target=line.serve_forever, daemon=True).start()
        try:
            yield line
        finally:
            line.go("cut")
            line.shutdown()
