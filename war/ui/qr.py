"""A page's link as a QR code, for a projector."""

import htpy as h
import segno
from markupsafe import Markup

LONGEST_LINK = 1_000  # A longer one makes dots too fine for a phone to read across a room.


def code(link: str) -> str:
    if len(link.encode()) > LONGEST_LINK:
        return str(h.p["This link is too long for a QR code. Copy it instead."])
    picture = segno.make_qr(link, error="l").svg_inline(omitsize=True, light="#fff", title="QR code")
    return str(h.fragment[Markup(picture), h.p[link]])
