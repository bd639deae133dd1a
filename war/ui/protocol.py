"""What passes between the server and the browser. `static/protocol.js` has the same types, and a test
holds the two equal.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NotRequired, TypedDict, Unpack

Edit = Mapping[str, str | None]
"""New values by setting, as a link spells them. None puts one back to its default."""


class SentFile(TypedDict):
    name: str
    data: str  # In Base64.


class SentUpload(SentFile):
    """A file that the visitor opened. It is sent again until their next edit, and is `new` the first time."""

    new: bool


@dataclass(frozen=True)
class Request:
    page: str
    query: str
    number: int = 0  # Sent back, so that the browser knows its latest request's reply.
    tab: str = ""  # The browser's name for itself. Each gets one share of the threads.
    poll: int = 0  # How often it has asked again, with nothing changed, for more games.
    extensions: int = 0  # How often the visitor has asked a stopped run to go on.
    ahead: Sequence[str] = ()  # Queries that the visitor may want next, to be drawn too if there is time.
    upload: SentUpload | None = None
    draft: str | None = None  # What stands in a `private` box. The page may `amend` the address from it.
    stand_in: bool = True  # The browser has no plotly.js yet, so it wants a picture of the first chart.
    file: str | None = None  # The key of a download that is wanted.
    qr: str | None = None  # A link whose QR code is wanted.


class Reply(TypedDict):
    page: str
    query: str
    number: int
    title: NotRequired[str]  # For the browser's tab.
    understood: str  # The query that says just what the page shows.
    parts: dict[str, str]  # HTML, by the part of the page. With no "lead", the last figures stay up, faded.
    only: bool  # One chart stands alone.
    running: bool  # The browser then asks again.
    amend: Edit | None  # For the browser to make, if its address is still this one.
    neighbours: list[str]  # Queries that it may ask to have drawn `ahead`.
    ahead: list["Reply"]
    file: SentFile | None
    qr: str | None  # As HTML.


class Cards(TypedDict):
    setting: str
    names: list[str]  # Of the pack's cards.
    read: list[str] | None  # What the server made of the setting's text, or None if that has a mistake.


class Marks(TypedDict, total=False):
    """The `data-*` attributes that the server writes. All but text and flags are written as JSON."""

    key: str | None  # Tells a node from its siblings when a part is redrawn.
    # Controls
    name: str  # The setting that a control edits.
    variant: str | None  # The setting that holds this control's rule, if that is not the visitor's own.
    variants: Edit  # Variants that are on the page but not yet in the address.
    fallback: str | None  # Shown while the address is silent on a setting that has no default.
    also: Edit | None  # Made along with the control's own edit.
    start: str | None  # Where a mode's first setting begins.
    steps: list[tuple[str, str]]  # A slider's values, each with its label.
    private: bool  # A box whose text goes to the server as a draft, and never into the address.
    whole: bool  # A number box takes no fractions.
    range: str  # What a number box says of a value that it refuses.
    cards: Cards  # Around the buttons that `tap` cards into a setting.
    tap: Mapping[str, object]
    # Buttons and links
    changes: Edit  # Made on a press, to the present address or to that of `page`.
    page: str  # Leads to this page, as the visitor left it.
    figure: str | None  # On a link, the figure to bring into sight and mark. On a figure, its name.
    waits: bool  # Pressed among stale figures, it acts once the fresh ones have come.
    job: Literal["copy", "embed", "keep", "more", "picture", "qr", "rules"]
    about: str  # What the job acts on.
    file: str  # The key of a download.
    fold: str  # Unfolds and folds what is `folded` under this name.
    folded: str
    to_table: bool  # Brings Replay's card table into sight.
    # The rest
    element: str  # The script that draws this node.
    cites: str  # The browser writes the page's link here, or this command if nobody else could open that.
    shows: str  # On the root: the page.
    only: bool  # On the root: as in the reply.


def marks(**given: Unpack[Marks]) -> dict[str, str | bool | None]:
    """Attributes for `htpy`.

    >>> marks(waits=True, changes={"games": None})
    {'data-waits': True, 'data-changes': '{"games": null}'}
    """
    return {
        f"data-{name.replace('_', '-')}": value if isinstance(value, str | bool | None) else json.dumps(value)
        for name, value in given.items()
    }
