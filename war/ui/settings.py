"""One drawing's settings, read from the address that was asked for. The server never changes them."""

import base64
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, BinaryIO, NamedTuple
from urllib.parse import urlencode

import htpy as h

from war.game.errors import quoted
from war.game.options import Option
from war.game.presets import CATALOGUE
from war.game.rules import Rules
from war.runs.run import Run
from war.ui import links
from war.ui.charts import Chart
from war.ui.compare.settings import VARIANT_NAMES
from war.ui.protocol import Request


@dataclass(frozen=True)
class Visitor:
    """Whom a page is drawn for, as the host knows them."""

    name: str = ""
    present: Callable[[], bool] = lambda: True
    deadline: float | None = None  # On `time.monotonic`, for one who takes a single look and leaves.
    sees_early_figures: bool = True
    on_progress: Callable[[float], object] = lambda _: None  # Told the share of the games played so far.


class Upload(NamedTuple):
    name: str
    data: bytes
    new: bool


class File(NamedTuple):
    """A download. It is written only when it is asked for, and any write may raise to stop that."""

    name: str
    write: Callable[[BinaryIO], object]
    large: bool = False


class Exhibit(NamedTuple):
    """A chart that a page has drawn, with its rules and its games in words."""

    chart: Chart
    title: str
    rules: str
    games: str
    html: h.Node


class Settings:
    """A page's settings by name, with a notice for each part of the address that could not be used.

    The page's downloads and charts are listed here by key as they are drawn, and leave with its drawing.
    """

    def __init__(self, request: Request, visitor: Visitor | None = None) -> None:
        self.request, self.page, self.visitor = request, request.page, visitor or Visitor()
        self.files: dict[str, File] = {}
        self.charts: dict[str, Exhibit] = {}
        self._folds = {"", *links.FOLDS}
        _, self.given, too_long_or_twice = links.Link.of(self.page, request.query)
        self._values, notices = links.read_link(self.page, self.given)
        self.notices = too_long_or_twice + notices
        self.options: dict[str, Option] = links.options_of(self.page, self["mode"])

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
    def sampled_instead(self) -> bool:
        """The address asks for every deal, under rules that no longer allow it."""
        return links.asks_every_deal(self.page, self.given) and self["games"] != links.EVERY_DEAL

    @property
    def upload(self) -> Upload | None:
        sent = self.request.upload
        return Upload(str(sent["name"]), base64.b64decode(sent["data"]), bool(sent["new"])) if sent else None

    def is_open(self, key: str) -> bool:
        self._folds.add(key)
        return key in self["open"].split(".")

    def unknown_folds(self) -> list[str]:
        """Once the page is drawn, a notice for each name in `open` that means nothing."""
        unknown = [key for key in self["open"].split(".") if key not in self._folds]
        return [f"This page has nothing to open called {quoted(key)}." for key in unknown]

    def query(self, **values: Any) -> str:
        """The query that says just what the page shows, but for these `values`."""
        query = links.write_link(self.page, self._values | values)
        picked = {name: self.given.get(name, "").strip().lower() for name in VARIANT_NAMES if name in query}
        presets = {name: text for name, text in picked.items() if text in CATALOGUE and name not in values}
        return urlencode(query | presets)  # A variant keeps the name that it was picked by.

    def href(self, page: str, **values: Any) -> str:
        """The address of a page with these values, the shared settings, and all else at its default.

        It has the number of games that the visitor asked for, and not that at which a run was stopped.
        """
        shared = {name: self[name] for name in ("rules", "games", "seed", "pace")}
        if self["asked"]:
            shared["games"] = min(self["asked"], self.most_games)
        if shared["games"] == links.EVERY_DEAL and page != self.page:
            del shared["games"]
        return links.href(page, urlencode(links.write_link(page, shared | values)))
