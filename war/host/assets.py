"""The scripts that a browser fetches. Each address holds a version, so it may keep them for good."""

import gzip
import hashlib
import threading
from functools import cache
from pathlib import Path

import brotli
import plotly
from cachetools import cached
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from war.ui.document import STATIC

PLOTLY = f"scripts/plotly-{plotly.__version__}/plotly.min.js"
FOR_GOOD = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}


@cache
def version() -> str:
    """It changes with any of our scripts and styles."""
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(STATIC.iterdir()))).hexdigest()[:10]


def addresses() -> dict[str, str]:
    """What a page starts with, below the app's own address."""
    return {"page": f"scripts/{version()}/page.js", "plotly": PLOTLY, "draw": f"draw/{version()}"}


@cache
def files() -> dict[str, Path]:
    """Every script, by its address."""
    ours = {f"scripts/{version()}/{path.name}": path for path in STATIC.glob("*.js")}
    return ours | {PLOTLY: Path(plotly.__file__).with_name("package_data") / "plotly.min.js"}


@cached({}, condition=threading.Condition())  # A class that arrives together waits for one compression.
def encoded(address: str, coding: str) -> bytes:
    """Brotli is an eighth smaller than gzip, but browsers take it only over HTTPS or from localhost."""
    content = files()[address].read_bytes()
    if coding == "identity":
        return content
    return brotli.compress(content, quality=6) if coding == "br" else gzip.compress(content, 9, mtime=0)


def script(request: Request) -> Response:
    address = "scripts/{version}/{name}".format_map(request.path_params)
    if address not in files():
        return PlainTextResponse("There is no such script.\n", 404)
    accepted = request.headers.get("accept-encoding", "")
    coding = next((coding for coding in ("br", "gzip") if coding in accepted), "identity")
    headers = FOR_GOOD | ({} if coding == "identity" else {"Content-Encoding": coding})
    return Response(encoded(address, coding), 200, headers, "text/javascript")
