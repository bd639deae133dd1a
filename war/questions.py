"""Turn the arguments of a command or a public function into what is to be played, or refuse them.

Imports wait until they are needed, so that a replay loads neither NumPy nor Numba.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from war.game.cards import Deal
from war.game.engine import deal_game
from war.game.errors import InputError, quoted
from war.game.options import GAME_NUMBER, GAMES, SEED, Option
from war.game.recording import Recording
from war.game.rules import Rules, pack_of
from war.game.text.variants import read_query, rules_from

if TYPE_CHECKING:
    from war.analysis.compare.comparison import Comparison
    from war.runs.blocks import OnProgress
    from war.runs.run import Run
    from war.runs.summary import Summary

Variant = Rules | str | None
Cards = str | Sequence[int | str] | None
Path = str | os.PathLike[str]
THREADS = Option(label="Threads", default=None, span=(1, 256))
VIEW_SETTINGS = ("pace", "unit", "view")
"""What a link to Explore may hold that has no bearing on the games."""


def read_rules(variant: Variant) -> Rules:
    if variant is None or isinstance(variant, Rules):
        return variant or Rules()
    if not isinstance(variant, str):
        raise InputError(f"{quoted(variant)} is not a Rules, a preset's name or a link's query.")
    return rules_from(read_query(variant))


def read_threads(threads: object) -> int | None:
    return None if threads is None else int(THREADS.read("threads", threads))


def read_size(seed: object, games: object) -> tuple[int, int]:
    return SEED.read("seed", seed), GAMES.read("games", games)


def _text(cards: Cards) -> str:
    return cards if isinstance(cards, str) else " ".join(map(str, () if cards is None else cards))


def _one_of(**given: object) -> None:
    if sum(value is not None for value in given.values()) != 1:
        raise InputError(f"Give exactly one of these: {', '.join(given)}.")


def game_to_replay(
    rules: Rules, seed: object, game: object, a: Cards, b: Cards, file: Path | None
) -> Recording:
    from war.game.text import notation

    if (a is None) != (b is None):
        raise InputError("A typed deal needs both hands: a and b.")
    _one_of(game=game, **{"a and b": a}, file=file)
    seed_value, number = SEED.read("seed", seed), GAME_NUMBER.read("game", 1 if game is None else game)
    if game is not None:
        deal = deal_game(pack_of(rules), seed_value, number)
    else:
        deal = notation.read_hands(_text(a), _text(b)) if file is None else _deal_in(file)
    return Recording(deal, rules, seed_value, number)


def _deal_in(path: Path) -> Deal:
    from war.game.text import dealfile, notation

    try:
        with open(path, "rb") as file:
            return dealfile.read_file(file.read(notation.MAX_BYTES + 1))
    except OSError as error:
        raise InputError(f"Cannot read {quoted(os.fspath(path), 120)}: {error.strerror}.") from error


def simulation(rules: Rules, seed: object, games: object) -> "Run":
    size = read_size(seed, games)
    from war.runs.run import Run

    return Run(rules, *size)


def play(
    run: "Run", out: Path | None, threads: int | None, on_progress: "OnProgress | None" = None
) -> "Summary":
    """Play a run to its end, writing its games to `out` if that is given."""
    if out is None:
        from war.runs.blocks import complete

        return complete(run, threads, on_progress)
    from war.runs.export import save_games

    return save_games(run, out, threads, on_progress)


def odds_run(
    run: "Run", a: Cards, b: Cards, in_order: bool, seen: Cards, aces: object, weight: object
) -> "Run":
    from war.analysis.odds import known as odds

    if a is None and (b is not None or in_order):
        raise InputError("B's hand and the in-order option need A's hand too.")
    _one_of(a=a, seen=seen, aces=aces, weight=weight)
    pack = pack_of(run.rules)
    if a is not None:
        return replace(run, known=odds.given_hands(pack, _text(a), None if b is None else _text(b), in_order))
    if seen is not None:
        return replace(run, known=odds.given_seen(pack, _text(seen)))
    return replace(
        run, known=odds.given_weight(pack, weight) if aces is None else odds.given_aces(pack, aces)
    )


def comparison(
    variants: Sequence[Variant], seed: object, games: object, shared: Mapping[str, Any] | None = None
) -> "Comparison":
    """`shared` holds options for every variant that does not set its own.

    A variant copied from a link may carry the seed and the number of games, which must then agree.
    """
    from war.analysis.compare.comparison import Comparison

    size, rules = {"seed": seed, "games": games}, []
    for variant in variants:
        if not isinstance(variant, str):
            rules.append(read_rules(variant))
            continue
        query = {name: value for name, value in read_query(variant).items() if name not in VIEW_SETTINGS}
        for name, option in (("seed", SEED), ("games", GAMES)):
            if name in query:
                value = option.read(name, query.pop(name))
                if size[name] is not None and option.read(name, size[name]) != value:
                    raise InputError(f"All variants share one value of {name}, not {size[name]} and {value}.")
                size[name] = value
        rules.append(rules_from({**(shared or {}), **query}))
    seed, games = (
        option.default if size[name] is None else size[name]
        for name, option in (("seed", SEED), ("games", GAMES))
    )
    return Comparison.of(rules, *read_size(seed, games))
