"""The link to one of the games behind an answer."""

from war.game.cards import SEATS, Deal
from war.game.text.notation import write_hands
from war.runs.run import Run
from war.ui.settings import Settings

TRIES = 20


def sample_game(settings: Settings, run: Run) -> str | None:
    """Replay's address for the first of the run's games that plays the same when its hands are typed.

    Typed hands are their own pack. If a card that is set aside was the pack's only lowest or highest, another
    rank would take its part where the lowest card beats the highest.
    """
    pack = run.dealing.pack
    for game in range(1, min(run.games, TRIES) + 1):
        deal = Deal(run.dealing.deal(run.seed, game).hands, pack.joker)
        if not run.rules.low_beats_high or (deal.pack.lowest, deal.pack.highest) == (
            pack.lowest,
            pack.highest,
        ):
            hands = dict(zip(SEATS, write_hands(deal), strict=False))
            return settings.href("replay", rules=run.rules, mode="own", game=game, **hands)
    return None
