"""The runs that Explore plays besides the visitor's own."""

from dataclasses import replace

from war.analysis.explore import samples
from war.analysis.explore.own_games import REFERENCE_GAMES
from war.game.every_deal import count_deals
from war.game.options import GAMES, SEED
from war.game.rules import OPTIONS, Rules, idle_options, pack_of, with_values
from war.runs.run import Run
from war.ui import links
from war.ui.explore import own_games
from war.ui.rule_controls import GAME_COUNTS, every_value
from war.ui.settings import Settings

MOST_AHEAD = 200_000


def standard(settings: Settings) -> Run:
    """What other rules are compared with. It is the same for every visitor, so it is nearly always cached."""
    return Run(Rules(), SEED.default, min(GAMES.default, settings.most_games))


def reference(settings: Settings) -> Run | None:
    """The many games that a sample is set among, be it the visitor's own games or a small run."""
    games, run = min(REFERENCE_GAMES, settings.most_games), settings.run
    # Such games can loop without proof for a million turns, which is too long to wait for an outline.
    slow = (run.played_rules.face_down, run.played_rules.shuffle) == ("random", "never")
    is_sample = run.games <= samples.SMALL or samples.earlier(run)
    wanted = own_games.read(settings).own or (is_sample and not slow)
    return Run(run.rules, SEED.default, games) if wanted and run.games < games and not run.exact else None


def beside(settings: Settings) -> list[Run]:
    return [run for run in (standard(settings), *samples.earlier(settings.run), reference(settings)) if run]


def deals_on_offer(settings: Settings, **changes: str) -> int | None:
    """The number of deals, if the page can play them all, with any `changes` to the rules."""
    rules = with_values(settings.rules, changes)
    possible = links.can_play_every_deal(rules, settings.options["games"])
    return count_deals(pack_of(rules)) if possible else None


def next_seed(settings: Settings) -> int:
    return samples.next_seed(settings["seed"], settings.visitor.name)


def beginning(run: Run) -> Run:
    """What is played ahead of a run: all of a small one, and enough of a large one for its first charts."""
    return run if run.games <= MOST_AHEAD else replace(run, games=GAMES.default)


def neighbours(settings: Settings) -> list[str]:
    """The queries of the runs that lie one step of a slider or one deal away, the likeliest first."""
    run = settings.run
    if run.known or settings["asked"]:
        return []
    found: list[dict[str, object]] = []
    for name in sorted({"face_down", "shuffle"} - idle_options(run.rules)):
        values = every_value(OPTIONS[name])
        place = values.index(getattr(run.rules, name))
        steps = [values[step] for step in (place + 1, place - 1) if 0 <= step < len(values)]
        found += [{"rules": replace(run.rules, **{name: value})} for value in steps]
    more = [count for count in GAME_COUNTS if run.games < count <= settings.most_games][:1]
    fewer = [count for count in GAME_COUNTS if count < run.games][-1:]
    found += [{"games": count} for count in (*more, *fewer)]
    found += [{"seed": next_seed(settings)}] * (run.games <= samples.LARGEST_SAMPLE)
    return [settings.query(**step) for step in found]
