"""The runs that Explore plays besides the visitor's own."""

from dataclasses import replace

from war.game.every_deal import count_deals
from war.game.options import GAMES, SEED
from war.game.rules import OPTIONS, Rules, pack_of
from war.runs.run import Run
from war.ui import links
from war.ui.rule_controls import GAME_COUNTS, every_value
from war.ui.settings import Settings

MOST_AHEAD = 200_000


def standard(settings: Settings) -> Run:
    """What is drawn in outline. It is the same run for every visitor, so it is nearly always cached."""
    return Run(Rules(), SEED.default, min(GAMES.default, settings.most_games))


def deals_on_offer(settings: Settings) -> int | None:
    """The number of deals, if the page can play them all."""
    possible = links.can_play_every_deal(settings.rules, settings.options["games"])
    return count_deals(pack_of(settings.rules)) if possible else None


def beginning(run: Run) -> Run:
    """What is played ahead of a run: all of a small one, and enough of a large one for its first charts."""
    return run if run.games <= MOST_AHEAD else replace(run, games=GAMES.default)


def neighbours(settings: Settings) -> list[str]:
    """The queries of the runs that lie one step of a slider away, the likeliest first."""
    run = settings.run
    if run.known or settings["asked"]:
        return []
    found: list[dict[str, object]] = []
    for name in ("face_down", "shuffle"):
        values = every_value(OPTIONS[name])
        place = values.index(getattr(run.rules, name))
        steps = [values[step] for step in (place + 1, place - 1) if 0 <= step < len(values)]
        found += [{"rules": replace(run.rules, **{name: value})} for value in steps]
    more = [count for count in GAME_COUNTS if run.games < count <= settings.most_games][:1]
    fewer = [count for count in GAME_COUNTS if count < run.games][-1:]
    found += [{"games": count} for count in (*more, *fewer)]
    return [settings.query(**step) for step in found]
