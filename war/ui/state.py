"""A visitor's settings, kept equal to the address bar in both directions."""

from typing import Any

import streamlit as st

from war.game.rules import OPTIONS, Rules
from war.runs.run import Run
from war.ui import links

SHARED = ("rules", "games", "seed", "pace")


def keep_settings() -> None:
    """Mark the coming rerun as not being a navigation.

    The browser sends its address with every rerun, and that lags behind quick changes.
    """
    st.session_state["settled"] = True


class Settings:
    """One page's view of the settings. The shared ones follow the visitor from page to page."""

    def __init__(self, page: str) -> None:
        self.page = page
        self.options = links.shared_options() | dict(links.PAGE_SETTINGS[page].options)
        self._shared: dict[str, Any] = st.session_state.setdefault("shared", {})
        self._own: dict[str, dict[str, Any]] = st.session_state.setdefault("own", {})
        self._own.setdefault(page, links.defaults(page))
        query, (last_page, last_query) = st.query_params.to_dict(), st.session_state.get("link", (None, None))
        settled = st.session_state.pop("settled", False)
        if page != last_page or (query != last_query and not settled):
            self._open(query)
        self._publish()

    def _open(self, query: dict[str, str]) -> None:
        values, notices = links.read_link(self.page, query)
        for name in query:
            if len(set(st.query_params.get_all(name))) > 1 and name in (*self.options, *OPTIONS):
                notices.append(f"{name} is given more than once. The last value is used.")
        before = self.link(self.page) if self._shared else {}
        for name, value in values.items():
            # Long typing is shortened in a link. Coming back by that link must not lose it.
            if not (
                isinstance(self.options.get(name), links.Typed)
                and name in query
                and before.get(name) == value
            ):
                self._store(name)[name] = value
        st.session_state["notices"] = notices

    def _publish(self) -> None:
        query = self.link(self.page)
        st.query_params.from_dict(query)  # Even if unchanged: the last page may have written late.
        st.session_state["link"] = (self.page, query)

    def _store(self, name: str) -> dict[str, Any]:
        return self._shared if name in SHARED else self._own[self.page]

    def __getitem__(self, name: str) -> Any:
        return self._store(name)[name]

    def change(self, **values: Any) -> None:
        """For a widget's callback. Settings that this page lacks are passed over."""
        if not values.keys() <= {"pace", "games", "size"}:
            values = {"turn": 0} | values  # A changed game is watched from its start.
        for name, value in values.items():
            if name in self._store(name):
                self._store(name)[name] = value
        if "speed" not in values:
            st.session_state["notices"] = []  # They have been seen, unless it is the card table reporting.
        keep_settings()

    def fill(self, **values: Any) -> None:
        """For the page itself, as it runs."""
        self._own[self.page].update(values)
        self._publish()

    @property
    def notices(self) -> list[str]:
        return list(st.session_state["notices"])

    @property
    def rules(self) -> Rules:
        rules: Rules = self["rules"]
        return rules

    @property
    def most_games(self) -> int:
        return int((self.options["games"].span or (0, 0))[1])

    @property
    def run(self) -> Run:
        return Run(self.rules, self["seed"], self["games"])

    def link(self, page: str) -> dict[str, str]:
        """The query for a page as the visitor left it, under the present rules."""
        return links.write_link(page, self._own.get(page, {}) | self._shared)

    def fresh_link(self, page: str, **values: Any) -> dict[str, str]:
        """The query for a page with these values, the shared settings, and all else at its default."""
        return links.write_link(page, self._shared | values)
