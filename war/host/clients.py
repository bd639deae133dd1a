"""A request is work only while someone waits for it."""

import errno
import math
import time
from collections.abc import Callable
from dataclasses import dataclass

import anyio
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from war.game.errors import InputError
from war.host import room
from war.ui.live import Gone

MOST_BYTES = 1_000_000
LONGEST_UPLOAD = 60  # Seconds.
BETWEEN_REQUESTS = 0.8
"""The seconds for which games go on after a reply, since the browser will ask how far they have got."""
THREADS = anyio.CapacityLimiter(math.inf)  # The room limits them. A queue here would hide the freshest.


@dataclass
class Client:
    request: Request
    body: bytes = b""
    number: int = 0  # Among the requests of its tab.
    leaves_at: float = math.inf  # On `time.monotonic`.

    @property
    def query(self) -> str:
        return bytes(self.request.scope["query_string"]).decode("latin-1")

    def present(self) -> bool:
        return time.monotonic() < self.leaves_at

    def leave(self, after: float = 0) -> None:
        """Only the first call counts."""
        if self.leaves_at == math.inf:
            self.leaves_at = time.monotonic() + after


class Refused(Exception):
    def __init__(self, status: int, why: str) -> None:
        self.response = PlainTextResponse(f"{why}\n", status, {"Connection": "close"})


class Attended:
    """An endpoint that works out its `answer` on a thread, and can see from there if its client has left."""

    def __init__(self, answer: Callable[[Client], ASGIApp]) -> None:
        self._answer = answer

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        client = Client(Request(scope, receive))
        try:
            with room.REQUESTS.place():
                client.body = await _body(client.request)
                async with anyio.create_task_group() as tasks:
                    tasks.start_soon(_notice_leaving, client, receive)
                    response = await anyio.to_thread.run_sync(self._response, client, limiter=THREADS)
                    await response(scope, receive, send)
                    client.leave(after=BETWEEN_REQUESTS)
                    tasks.cancel_scope.cancel()
        except room.Busy as busy:
            await busy.response()(scope, receive, send)
        except Refused as refused:
            await refused.response(scope, receive, send)
        except ClientDisconnect:
            pass

    def _response(self, client: Client) -> ASGIApp:
        try:
            return self._answer(client)
        except Gone:
            return Response(status_code=204)
        except InputError as error:
            return PlainTextResponse(f"{error}\n", 400)
        except room.Busy as busy:
            return busy.response()
        except OSError as error:
            if error.errno != errno.EMFILE:
                raise
            return room.Busy(room.FULL).response()


async def _body(request: Request) -> bytes:
    """A body that is too large is refused as it arrives, whatever its headers say."""
    body = bytearray()
    with anyio.move_on_after(LONGEST_UPLOAD):
        async for chunk in request.stream():
            body += chunk
            if len(body) > MOST_BYTES:
                raise Refused(413, f"That is too much to send. The most is {MOST_BYTES:,} bytes.")
        return bytes(body)
    raise Refused(408, f"The request took over {LONGEST_UPLOAD} seconds to arrive.")


async def _notice_leaving(client: Client, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    client.leave()
