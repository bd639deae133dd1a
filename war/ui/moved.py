"""Questions that have moved to another page. Links to where they stood are kept for good."""

from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from war.game.options import as_text
from war.ui.compare.settings import BEDTIME, SETTINGS
from war.ui.protocol import Request


def moved(request: Request) -> Request | None:
    """Compare's Bedtime is now part of Odds. Compare's other settings stay behind.

    >>> moved(Request("compare", "section=bedtime&cards=35&v1=wojna&jokers=1")).query
    'played=0&minutes=15&cards=35&jokers=1'
    """
    given = dict(parse_qsl(request.query, keep_blank_values=True))
    if request.page != "compare" or given.get("section", "").strip().lower() != "bedtime":
        return None
    kept = {name: text for name, text in given.items() if name in BEDTIME or name not in SETTINGS.options}
    query = {"played": "0", "minutes": as_text(BEDTIME["minutes"].default)} | kept
    return replace(request, page="odds", query=urlencode(query))
