"""Words and figures on a page. All of it is escaped, so whatever a visitor typed stays text."""

from collections.abc import Iterable, Sequence
from html import escape

import pandas as pd
import streamlit as st

from war.game.cards import Hand, Pack
from war.game.text.describe import count_of


def answer(sentence: str, *details: str | None) -> None:
    """A section's answer, with any sentences that qualify it."""
    rest = "".join(f"<p>{escape(detail)}</p>" for detail in details if detail)
    st.html(f'<div class="war-lead"><p class="war-answer">{escape(sentence)}</p>{rest}</div>')


def notice(*messages: str) -> None:
    st.html(f'<div class="war-notice" role="alert">{"".join(f"<p>{escape(m)}</p>" for m in messages)}</div>')


def figures(items: Iterable[tuple[str, str, str]]) -> None:
    """Tiles, each with a label, a figure and a note. A margin after the figure is set small."""
    tiles = ""
    for label, figure, note in items:
        value, sign, margin = escape(figure).partition("±")
        tiles += (
            f"<div><dt>{escape(label)}</dt><dd><b>{value}<small>{sign}{margin}</small>"
            f"</b>{escape(note)}</dd></div>"
        )
    st.html(f'<dl class="war-figures">{tiles}</dl>')


def grid(frame: pd.DataFrame, corner: str = "") -> None:
    """A small table of text, with its index as the row headings."""
    rows = [
        (name, [f"<td>{escape(str(cell))}</td>" for cell in cells]) for name, *cells in frame.itertuples()
    ]
    table = table_html([corner, *frame.columns], rows)
    st.html(f'<div class="war-scroll" tabindex="0">{table}</div>')


def table_html(headings: Iterable[object], rows: Iterable[tuple[object, list[str]]], kind: str = "") -> str:
    """A table from its headings, and each row's heading and ready-made cells."""
    head = "".join(f'<th scope="col">{escape(str(name))}</th>' for name in headings)
    body = "".join(
        f'<tr><th scope="row">{escape(str(name))}</th>{"".join(cells)}</tr>' for name, cells in rows
    )
    return f'<table class="war-table {kind}"><tr>{head}</tr>{body}</table>'


def hands(pack: Pack, named: Sequence[tuple[str, Hand]]) -> None:
    """Hands drawn as cards, top card first. A name starts with its player's letter."""
    rows = []
    for name, hand in named:
        cards = "".join(f"<li>{escape(pack.name(card))}</li>" for card in hand)
        rows.append(
            f'<div class="war-hand war-{name[0].lower()}"><p><b>{escape(name)}</b> · '
            f"{count_of(len(hand), 'card')}</p><ol>{cards}</ol></div>"
        )
    st.html("".join(rows))
