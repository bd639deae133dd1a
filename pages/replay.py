"""Replay: watch any game, or a deal of your own."""

from war.ui import router

router.guard()

import random
from functools import partial

import pandas as pd
import streamlit as st

from war.analysis import words
from war.game.cards import Deal
from war.game.engine import deal_game
from war.game.errors import InputError
from war.game.examples import EXAMPLES
from war.game.recording import Recording
from war.game.rules import pack_of
from war.game.text import dealfile, log, notation
from war.game.text.describe import count_of, paragraph
from war.runs.scheduler import Progress
from war.ui import controls, downloads, live, page, player, recordings, text, widgets
from war.ui.state import keep_settings

settings = page.begin("replay")
page.heading(settings, "Watch a game", has_rules=settings["mode"] != "example")
mode, run = settings["mode"], settings.run


def notable_games(progress: Progress) -> None:
    games = progress.results[0].notable_games()
    offered = {label: games[name] for name, label in words.NOTABLE.items() if name in games}
    with st.container(horizontal=True, gap="xsmall"):
        for label, number in offered.items():
            kind = "primary" if number == settings["game"] else "secondary"
            st.button(label, type=kind, on_click=watch, args=(number,), size="small")  # type: ignore[arg-type]
        st.button("A random one", on_click=lambda: watch(random.randint(1, run.games)), size="small")


def watch(number: int) -> None:
    settings.change(game=number)
    st.rerun(scope="app")


def open_file() -> None:
    keep_settings()
    st.session_state["file-error"] = None
    if upload := st.session_state["upload"]:
        try:
            a, b = notation.write_hands(dealfile.read_file(upload.getvalue()))
            settings.change(a=a, b=b)
        except InputError as error:
            st.session_state["file-error"] = f"{upload.name[:80]} was not opened. {error}"


def own_deal() -> Deal | None:
    for column, name, example in zip(st.columns(2), "ab", ("A K 10 7♠", "2, jack, 7, QH"), strict=True):
        with column:
            widgets.typing(settings, name, example)
    with st.container(horizontal=True, vertical_alignment="center"):
        widgets.send("Play this deal")
        with st.popover("Open a file", icon=":material/upload:"):
            st.file_uploader("A text or CSV file of up to 100 kB", key="upload", on_change=open_file)
    with st.container():
        if error := st.session_state.pop("file-error", None):
            text.notice(error)
        if not (settings["a"].strip() or settings["b"].strip()):
            st.write("Type both hands, or open a file with a line or a column for each player.")
            return None
        try:
            return notation.read_hands(settings["a"], settings["b"])
        except InputError as problem:
            text.notice(str(problem))
            return None


def proof(game: Recording) -> None:
    st.header("Why it never ends", anchor=False)
    st.write(
        "These rules leave nothing to chance, so the same hands always lead to the same play. "
        "The two positions below are identical, card for card, so the turns between them repeat for ever."
    )
    for column, turn in zip(st.columns(2), (game.cycle_start or 0, game.turns), strict=True):
        hands = game.table_after(turn).hands
        with column:
            st.subheader(f"After turn {turn:,}" if turn else "At the deal", anchor=False)
            text.hands(game.deal.pack, [("A", tuple(hands["a"])), ("B", tuple(hands["b"]))])


def facts(game: Recording) -> None:
    deal = game.deal
    text.figures(
        [
            ("Deck weight", words.signed(f"{deal.weight:+}"), "A's cards, against an even share"),
            ("Initial advantage", words.signed(f"{game.advantage:+}"), "A's lead on the first pass"),
            (
                f"A's {deal.pack.top_cards}",
                f"{deal.aces} of {deal.pack.cards.count(deal.pack.highest)}",
                "at the deal",
            ),
            (
                "Wars",
                f"{game.wars:,}",
                f"the deepest had {count_of(max(game.depths), 'tie')}" if game.wars else "",
            ),
            (
                "Time to the first repeat" if game.outcome == "endless" else "Time",
                words.duration(game.cards_laid * settings["pace"]),
                f"for {count_of(game.turns, 'turn')}"
                + (", and no end" if game.outcome in ("endless", "unfinished") else ""),
            ),
        ]
    )


def whole_log(game: Recording, name: str) -> None:
    st.header("The log", anchor=False)
    fold = st.expander("Turn by turn", key="log", on_change=keep_settings)
    if fold.open:
        window = (
            range(game.turns + 1) if game.turns <= 5_000 else player.window_around(game, settings["turn"])
        )
        lines = [log.sentence(line, game.deal.pack) for line in log.lines(game.replay_window(window))]
        if len(window) <= game.turns:
            fold.caption(
                f"Turns {max(window.start, 1):,} to {window.stop - 1:,}, around the one on the table."
            )
        fold.dataframe(pd.DataFrame({"What happened": lines}), hide_index=True)
    with st.container(horizontal=True):
        write_deal = downloads.as_utf8(lambda file: file.write(dealfile.write_file(game.deal)))
        downloads.button("The deal", f"{name}_deal.txt", write_deal, key="deal")
        for label, kind, write in (("text", "txt", log.write_text), ("CSV", "csv", log.write_csv)):
            if game.turns + game.wars <= downloads.MOST_ROWS:
                build = downloads.as_utf8(partial(write, game))
                downloads.button(
                    f"The log ({label})", f"{name}_log.{kind}", build, key=kind, heavy=game.turns > 50_000
                )
    if game.turns + game.wars > downloads.MOST_ROWS:
        st.caption("This log is too long to build here. With War Lab installed, `war replay` writes it:")
        which = f"--game {game.game}" if mode == "run" else f"--file {name}_deal.txt"
        st.code(
            f"war replay {downloads.flags(game.rules, game.seed)} {which} > log.txt",
            language=None,
            wrap_lines=True,
        )


widgets.mode(
    settings,
    "Which game?",
    {"run": "A simulated game", "example": "An example", "own": "My own deal"},
    show_label=False,
)
rules, number, note = settings.rules, 1, None
deal: Deal | None
with st.container():
    if mode == "run":
        number = settings["game"]
        deal = deal_game(pack_of(rules), run.seed, number)
        with st.container(width=220):
            widgets.number_setting(settings, "game")
        chooser = st.container()
        if number > run.games:
            note = f"This game lies beyond the {run.games:,} games of your run."
    elif mode == "example":
        widgets.menu_setting(settings, "example")
        example = EXAMPLES[settings["example"]]
        deal, rules, note = example.deal, example.rules, example.note
    else:
        deal, number = own_deal(), settings["game"]
        if deal and (rules.shuffle != "never" or rules.face_down == "random"):
            with st.container(horizontal=True, vertical_alignment="bottom"):
                with st.container(width=160):
                    widgets.number_setting(settings, "game")
                st.caption(
                    "These rules use chance, so one deal can go many ways. Each game number is another "
                    "of them."
                )
own_pack = deal.pack if deal and mode != "run" else None
controls.sidebar(settings, "An example comes with its own rules." if mode == "example" else None, own_pack)
if mode == "run":
    with chooser:
        live.show([run], notable_games, run.seed, quiet=True)
else:
    live.rest()

if deal:
    hands = [("A's hand", deal.a), ("B's hand", deal.b)]
    with st.container():
        if mode == "own":
            text.hands(deal.pack, hands)
    game = recordings.recorded(deal, rules, run.seed, number)
    text.answer((f"Game {number:,}. " if mode == "run" else "") + log.ending(game), note)
    player.show(settings, game)
    facts(game)
    st.markdown(f"**The rules.** {paragraph(rules, own_pack)}")
    if game.outcome == "endless":
        proof(game)
    if mode != "own":
        st.header("The deal", anchor=False)
        text.hands(deal.pack, hands)
        a, b = notation.write_hands(deal)
        link = settings.fresh_link("replay", mode="own", a=a, b=b, rules=rules, game=number)
        st.page_link(
            router.script("replay"), label="Edit this deal", icon=":material/edit:", query_params=link
        )
    which = f"game-{number}" if mode == "run" else f"deal-{player.fingerprint(game)}"
    whole_log(game, f"{downloads.stem(rules, run.seed)}_{which}")
page.end()
