"""Which game is on the table, and the controls that choose it."""

import random
from dataclasses import dataclass

import htpy as h

from war.analysis.findings import NOTABLE, Findings
from war.deals.near_miss import near_miss
from war.deals.notation import reading_notice
from war.game.cards import Pack
from war.game.describe import count_of
from war.game.engine import deal_game
from war.game.examples import EXAMPLES
from war.game.options import GAME_NUMBER, Option
from war.game.recording import Game
from war.game.rules import OPTIONS, Rules, leaves_no_chance
from war.runs.summary import Summary
from war.ui import controls, parts, rule_controls
from war.ui.replay.own_deal import OwnDeal
from war.ui.settings import Settings

MODES = Option(
    label="Which game?",
    default="run",
    choices={"run": "A dealt game", "example": "An example", "own": "My own deal"},
)


@dataclass(frozen=True)
class Choice:
    """A game, or else an `invitation` to give one."""

    game: Game | None
    rules: Rules
    control: h.Node
    dealt: bool = False  # The game's number gave its cards. Any other deal is its own pack.
    invitation: str = ""
    warnings: tuple[str, ...] = ()  # These stand beside the answer.
    note: str | None = None
    amend: controls.Changes | None = None

    @property
    def own_pack(self) -> Pack | None:
        return self.game.deal.pack if self.game and not self.dealt else None


def chosen(settings: Settings) -> Choice:
    return {"run": _dealt, "example": _example, "own": _own}[settings["mode"]](settings)


def _dealt(settings: Settings) -> Choice:
    run, number = settings.run, settings["game"]
    game = Game(deal_game(run.rules, run.seed, number), run.rules, run.seed, number)
    another = random.choice([n for n in random.sample(range(1, max(run.games, 2) + 1), 2) if n != number])
    control = [controls.number("game", GAME_NUMBER), controls.button("A random one", {"game": another})]
    beyond = f"This game lies beyond the {count_of(run.games, 'game')} of your run."
    return Choice(game, run.rules, control, dealt=True, note=beyond if number > run.games else None)


def _example(settings: Settings) -> Choice:
    example = EXAMPLES[settings["example"]]
    game = Game(example.deal, example.rules, settings["seed"], 1)
    return Choice(
        game, example.rules, controls.menu("example", settings.options["example"]), note=example.note
    )


def _own(settings: Settings) -> Choice:
    own = OwnDeal(settings)
    said = (near_miss(own.game.deal, own.rules), reading_notice(*own.hands)) if own.game else ()
    return Choice(
        own.game,
        own.rules,
        own.editor(),
        invitation=own.invitation,
        warnings=tuple(filter(None, said)),
        amend=own.amend,
    )


def ask(settings: Settings, choice: Choice) -> h.Node:
    return h.div(class_="war-which", data_key="which")[controls.choice("mode", MODES), choice.control]


def panel(settings: Settings, choice: Choice, timed: bool) -> h.Node:
    """Only the settings that change what is shown. The pace does so once the game is `timed`."""
    mode = settings["mode"]
    without = [*{"run": (), "example": OPTIONS, "own": ("players",)}[mode], "games"]
    without += [] if choice.dealt or not leaves_no_chance(choice.rules, choice.own_pack) else ["seed"]
    without += [] if timed else ["pace"]
    note = (
        "An example comes with its own rules. To try others, press “Edit this deal”."
        if mode == "example"
        else None
    )
    return rule_controls.panel(
        settings, played=choice.rules, own_pack=choice.own_pack, without=without, note=note
    )


def notable_games(settings: Settings, summary: Summary | None) -> h.Node:
    """Links to the notable games of the run, as far as it is played."""
    games, played = (Findings(settings.run, summary).notable_games(), summary.games) if summary else ({}, 0)

    def link(name: str) -> h.Node:
        href = settings.href("replay", game=games[name], speed=settings["speed"], hands=settings["hands"])
        here = "true" if games[name] == settings["game"] else None
        return parts.link(NOTABLE[name], href, kind="war-button", aria_current=here)

    among = f"Watch another, from {count_of(played, 'game')}{' so far' * (played < settings.run.games)}"
    return [
        h.h2(class_="war-screen", data_key="another")[among if games else "Looking for games to watch…"],
        h.div(class_="war-row", data_key="notable")[[link(name) for name in NOTABLE if name in games]],
        parts.asks(rule_controls.games_slider(settings)),
    ]
