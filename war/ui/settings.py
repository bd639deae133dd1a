"""One drawing's settings, read from the address that the browser asked for. The server never changes them."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from war.game.options import Option
from war.game.presets import CATALOGUE
from war.game.rules import OPTIONS, Rules
from war.runs.run import Run
from war.ui import links


class Upload(NamedTuple):
    """A file that the visitor opened. It is sent again until their next edit, and is `new` the first time."""

    name: str
    data: bytes
    new: bool


@dataclass(frozen=True)
class Request:
    """What `static/page.js` asks for."""

    page: str
    query: str
    number: int = 0  # Sent back, so that the browser knows its latest request's answer.
    poll: bool = False  # Nothing has changed: it is waiting for more games.
    spell: int = 0  # How often the visitor has asked a stopped run to go on.
    file: str | None = None  # The key of a chart whose CSV is wanted.
    ahead: Sequence[str] = ()  # Queries that the visitor may want next, to be drawn too if there is time.
    upload: Mapping[str, Any] | None = None


class Settings:
    """A page's settings by name, with a notice for each part of the address that could not be used."""

    def __init__(self, request: Request) -> None:
        self.request, self.page = request, request.page
        pairs = parse_qsl(request.query, keep_blank_values=True)
        self.given = dict(pairs)
        self._values, self.notices = links.read_link(self.page, self.given)
        self.options: dict[str, Option] = links.options_of(self.page, self["mode"])
        for name in dict.fromkeys(name for name, value in pairs if value != self.given[name]):
            if name in self.options or name in OPTIONS:
                self.notices.append(f"{name} is given more than once. The last value is used.")

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    @property
    def rules(self) -> Rules:
        rules: Rules = self["rules"]
        return rules

    @property
    def most_games(self) -> int:
        return int((self.options["games"].span or (0, 0))[1])

    @property
    def run(self) -> Run:
        if self["games"] == links.EVERY_DEAL:
            return Run.every_deal(self.rules, self["seed"])
        return Run(self.rules, self["seed"], self["games"])

    @property
    def upload(self) -> Upload | None:
        sent = self.request.upload
        return Upload(str(sent["name"]), base64.b64decode(sent["data"]), bool(sent["new"])) if sent else None

    def is_open(self, key: str) -> bool:
        return key in self["open"].split(".")

    @property
    def understood(self) -> str:
        """The query that says just what the page shows. A variant keeps the name that it was picked by."""
        query = links.write_link(self.page, self._values)
        named = {name: self.given[name].strip().lower() for name in links.VARIANT_NAMES if name in query}
        return urlencode(query | {name: text for name, text in named.items() if text in CATALOGUE})

    def href(self, page: str, **values: Any) -> str:
        """The address of a page with these values, the shared settings, and all else at its default."""
        shared = {name: self[name] for name in ("rules", "games", "seed", "pace")}
        if shared["games"] == links.EVERY_DEAL and page != self.page:
            del shared["games"]
        return links.href(page, links.write_link(page, shared | values))
