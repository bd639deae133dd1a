"""Links: how a page's settings are read from a query and written to one.

Links are kept for good. Defaults are left out of them, so a setting's name, values and default never change.
"""

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple, Self
from urllib.parse import parse_qsl

from war.deals.notation import write_cards, write_hands
from war.game.cards import SEATS, Deal
from war.game.errors import InputError, quoted
from war.game.every_deal import count_deals, why_not_every_deal
from war.game.options import GAMES, PACE, SEED, Option, as_text
from war.game.presets import preset_rules
from war.game.rules import OPTIONS, PACK_OPTIONS, Rules, changes, pack_of, with_values
from war.game.variants import write_variant
from war.ui.compare import settings as compare
from war.ui.explore import settings as explore
from war.ui.odds import settings as odds
from war.ui.page_settings import Typed
from war.ui.published import settings as published
from war.ui.replay import settings as replay

LONGEST_QUERY = 8_000
"""Long typing follows a `#`, where it does not count."""
LONGEST_SETTING = 1_000
LONG_SETTINGS = (*SEATS, "aside", "holds", "seen", "ours")
"""Their readers have limits of their own."""
TRACKERS = ("utm_", "fbclid", "gclid", "igshid", "mc_", "embed")
"""How the names begin that other sites, and Streamlit, add to a link."""
MOST_GAMES = 10_000_000
EVERY_DEAL = "all"
NOT_EVERY_DEAL = "Every deal can be played only with a small pack, and no chance after the deal."
PAGE_SETTINGS = {
    "explore": explore.SETTINGS,
    "replay": replay.SETTINGS,
    "compare": compare.SETTINGS,
    "odds": odds.SETTINGS,
    "published": published.SETTINGS,
}
SHARED = (*OPTIONS, "games", "seed", "pace")
"""The settings that follow a visitor from page to page."""
ON_EVERY_PAGE: dict[str, Option] = {
    "asked": Option(label="Games asked for, in a run that was stopped", default=None, span=(1, MOST_GAMES)),
    "open": Typed(label="What is unfolded"),
    "only": Typed(label="The one chart to show"),
    "embed": Option(label="The page stands in a frame", default="", choices={"true": "Yes", "false": "No"}),
}

FOLDS = frozenset(
    """how-to-play more-figures figures wars lengths averages weight advantage weight-spread advantage-spread
    weight-counts advantage-counts editor log outline chance typical-minutes finished map variants bedtime
    changes habits habits-by-face-down chances odds comebacks leader courses predictors card-values
    weight-curve aces time-left outcomes head-start by-hand claims likely-cause pick-up-orders three-runs
    deal early-lead pick-up haqq-misra kebmoore norvig paternault zeegabbyte rustwar fivethirtyeight spivey
    delahaye""".split()  # noqa: SIM905
)
"""What `open` may name without its being on the page, since `open` outlives a change of section or rules."""


class Link(NamedTuple):
    """A link taken apart, with its values still as text. `read_link` gives them their meaning."""

    page: str  # The last part of the path, which for Explore may be anything.
    given: dict[str, str]
    notices: list[str]  # About what was too long to be read, or was given twice.

    @classmethod
    def of(cls, page: str, query: str) -> Self:
        pairs = parse_qsl(query, keep_blank_values=True)
        given, notices = _within_limits(dict(pairs))
        for name in dict.fromkeys(name for name, text in pairs if text != given.get(name, text)):
            if not name.startswith(TRACKERS):
                twice = f"{quoted(name)} is given more than once, with two different values."
                notices.append(f"{twice} A page takes the last.")
        return cls(page, given, notices)

    @classmethod
    def from_text(cls, text: str) -> Self:
        """A whole link, a path with or without its query, a query alone, or the name of a preset.

        >>> Link.from_text("https://example.org/odds?seed=7#a=A+K")
        Link(page='odds', given={'seed': '7', 'a': 'A K'}, notices=[])
        >>> Link.from_text("wojna").given, Link.from_text("/compare").page
        ({'preset': 'wojna'}, 'compare')
        """
        text = text.strip()
        address, _, fragment = text.partition("#")
        path, _, query = address.partition("?")
        page = path.rstrip("/").rpartition("/")[2]
        is_path = "/" in path and page in (*PAGE_SETTINGS, "workbench", "", ".")
        if not (is_path or "?" in address or "://" in path):
            page, query, fragment = "", text, ""
        try:
            check_query(query)
        except InputError as error:
            return cls(page, {}, [str(error)])
        if query and "=" not in query:
            query = f"preset={query}"
        return cls.of(page, f"{query}&{fragment}" if "=" in fragment else query)


def check_query(query: str) -> None:
    if len(query) > LONGEST_QUERY:
        raise InputError(
            f"The link has {len(query):,} characters of settings. The most is {LONGEST_QUERY:,}."
        )


def shared_options() -> dict[str, Option]:
    """The settings, other than the rules, that every page has. The host may lower the number of games."""
    ceiling = replace(GAMES, span=(1, MOST_GAMES))
    most = ceiling.read("The host's WAR_MAX_GAMES", os.environ.get("WAR_MAX_GAMES") or MOST_GAMES)
    return {
        "games": replace(GAMES, span=(1, most), default=min(GAMES.default, most)),
        "seed": SEED,
        "pace": PACE,
    }


def options_of(page: str, mode: str) -> dict[str, Option]:
    """Every setting but the rules that a page has in this mode, in the order that links give them."""
    settings = PAGE_SETTINGS[page]
    return shared_options() | {name: settings.options[name] for name in settings.active(mode)} | ON_EVERY_PAGE


def defaults(page: str) -> dict[str, Any]:
    settings = PAGE_SETTINGS[page]
    return {"mode": next(iter(settings.modes))} | {
        name: option.default for name, option in settings.options.items()
    }


def read_link(page: str, query: Mapping[str, str]) -> tuple[dict[str, Any], list[str]]:
    """A link's rules, mode and active settings, and a notice for each part that could not be used."""
    settings = PAGE_SETTINGS[page]
    notices: list[str] = []
    used = {owner for name, owner in settings.owners.items() if name in query}
    mode = next((mode for mode in reversed([*settings.modes]) if mode in used), next(iter(settings.modes)))
    options = options_of(page, mode)
    values: dict[str, Any] = {"rules": _read_rules(query, notices), "mode": mode}
    values |= {name: option.default for name, option in options.items()}
    for name, text in query.items():
        if name == "games" and asks_every_deal(page, query):
            if can_play_every_deal(values["rules"], options["games"]):
                values[name] = EVERY_DEAL
        elif name in options:
            try:
                values[name] = options[name].read(name, text)
            except InputError as error:
                notices.append(str(error))
        elif name in settings.options:
            notices.append(f"{quoted(name)} cannot be used together with {quoted(settings.modes[mode][0])}.")
        elif name not in OPTIONS and name != "preset" and not name.startswith(TRACKERS):
            notices.append(f"This page has no setting called {quoted(name)}.")
    return values, notices


def _within_limits(query: Mapping[str, str]) -> tuple[dict[str, str], list[str]]:
    """The settings that are short enough to be read, and a notice for the rest."""
    try:
        check_query("&".join(f"{name}={text}" for name, text in query.items() if name not in LONG_SETTINGS))
    except InputError as error:
        return {}, [str(error)]
    kept, notices = {}, []
    for name, text in query.items():
        if len(text) <= LONGEST_SETTING or name in LONG_SETTINGS:
            kept[name] = text
        else:
            notices.append(f"{quoted(name)} has {len(text):,} characters. The most is {LONGEST_SETTING:,}.")
    return kept, notices


def asks_every_deal(page: str, query: Mapping[str, str]) -> bool:
    return page == "explore" and query.get("games", "").strip().lower() == EVERY_DEAL


def can_play_every_deal(rules: Rules, games: Option) -> bool:
    return not why_not_every_deal(rules) and count_deals(pack_of(rules)) <= (games.span or (0, 0))[1]


def _read_rules(query: Mapping[str, str], notices: list[str]) -> Rules:
    rules, values = Rules(), {}
    for name in [name for name in ("preset", *OPTIONS) if name in query]:
        try:
            if name == "preset":
                rules = preset_rules(query[name])
            else:
                values[name] = OPTIONS[name].read(name, query[name])
        except InputError as error:
            notices.append(str(error))
    # Each value is possible alone, but the pack may be too large, too small or not to be shared out equally.
    problems = []
    for left_out in ((), ("split",), PACK_OPTIONS, ("split", *PACK_OPTIONS)):
        kept = {name: value for name, value in values.items() if name not in left_out}
        try:
            rules = with_values(rules, kept)
            break
        except InputError as error:
            problems.append(str(error))
    notices += problems[:1]
    return rules


def write_link(page: str, values: Mapping[str, Any]) -> dict[str, str]:
    """The query for a page's `values`. Any that are missing are at their defaults."""
    settings, values = PAGE_SETTINGS[page], defaults(page) | dict(values)
    query = changes(values["rules"])
    marker = set(settings.modes[values["mode"]]).intersection(settings.markers)
    # A host's lower default is written out, so that the link gives the same figures anywhere.
    for name, option in (options_of(page, values["mode"]) | {"games": GAMES}).items():
        value = values.get(name, option.default)
        if value is not None and (value != option.default or name in marker):
            query[name] = write_variant(value) if isinstance(value, Rules) else as_text(value)
    return query


def as_typed(deal: Deal) -> dict[str, str | None]:
    """Replay's settings for a deal. Those that it has no use for are None."""
    hands = dict(zip(SEATS, write_hands(deal), strict=False))
    return {seat: hands.get(seat) for seat in SEATS} | {"aside": write_cards(deal, deal.aside) or None}


def href(page: str, query: str) -> str:
    """A relative address, which holds under any sub-path."""
    return f"./{'' if page == 'explore' else page}{'?' * bool(query)}{query}"
