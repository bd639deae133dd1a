"""Rules in the words of the kitchen table."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from war.game.cards import NUMBERS, Pack, seat_name
from war.game.rules import (
    OPTIONS,
    PACK_OPTIONS,
    SORTED_PICKUPS,
    Rules,
    effective,
    for_every_rule,
    hand_sizes,
    idle_options,
    pack_of,
)
from war.game.scores import score_of

_NUMBERS = ("no", *NUMBERS[1:])
# These have a control in sight, and a variant's name gives them even at their defaults.
MAIN_RULES = ("face_down", "shuffle", "players")
_ORDERS = {
    "winner-first": "the winner's card first",
    "loser-first": "the loser's card first",
    "a-first": "A's card first",
    "high-first": "sorted high to low",
    "low-first": "sorted low to high",
}
_WAR_ORDERS = {
    "pairs": "in pairs, as they were laid",
    "stacks": "one player's stack and then the other's",
    "top-down": "in pairs, the last laid first",
}
_SHORTS = {
    "lose": "A player with too few cards for a war loses.",
    "draw": "If a player has too few cards for a war, the game is a draw.",
    "fewer": "A player short of cards in a war lays all they have, and loses if they have none.",
    "both-fewer": "If a player is short of cards in a war, both lay only that many; with none, they lose.",
    "last-card": "A player short of cards in a war lays all they have, and their last card fights on.",
}
_SHORTS_AMONG_MANY = {
    "lose": "A player with too few cards for a war is out.",
    "draw": "A player with too few cards for a war is out, but with only two left the game is a draw.",
    "fewer": "A player short of cards in a war lays all they have, and is out if they have none.",
    "both-fewer": "If a player is short of cards in a war, all lay only that many; with none, they are out.",
    "last-card": _SHORTS["last-card"],
}
_WARS_AMONG = {
    "tied": "Only those who tie for the best card fight a war.",
    "everyone": "Everyone joins in a war.",
}
_SUMS = {"sum": "adds them", "product": "multiplies them", "difference": "takes the smaller from the larger"}
_TIES = {"war": "", "aside": "A tie for best puts every card on the table aside, out of the game."}
_SPLITS = {"random": "", "equal": "Everyone is dealt the same cards, and shuffles their own."}
_ENDINGS = {
    "all-cards": "",
    "first-out": "Play goes on until someone is out, and then whoever holds {most} cards wins.",
    "one-pass": "Play goes once through the pack, and then whoever holds {most} cards wins.",
}


def count_of(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def spelled(count: int, thing: str) -> str:
    return f"{_NUMBERS[count]} {thing}{'' if count == 1 else 's'}" if count <= 10 else count_of(count, thing)


def listed(words: Sequence[str]) -> str:
    """Words joined as in "A, B and C"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


class _Game(NamedTuple):
    """What is being described. The `rules` are effective."""

    rules: Rules
    own_pack: Pack | None
    sizes: tuple[int, ...] | None  # Of the hands. A typed deal's may not be known.

    @property
    def pack(self) -> Pack:
        return self.own_pack or pack_of(self.rules)

    @property
    def most(self) -> str:
        return "more" if self.rules.players == 2 else "the most"


def _pack(game: _Game) -> str:
    rules, pack = game.rules, pack_of(game.rules)
    top = "ace" if pack.has_faces else pack.highest
    jokers = f", and {spelled(rules.jokers, 'joker')}" if rules.jokers else ""
    suits = spelled(rules.suits, "suit")
    return (
        f"The pack has {len(pack.cards)} cards, {pack.plural(pack.lowest).removesuffix('s')} to {top} in "
        f"{suits}{jokers}."
    )


def _players(game: _Game) -> str:
    return f"There are {spelled(game.rules.players, 'player')}." if game.rules.players > 2 else ""


def _leftovers(game: _Game) -> str:
    sizes = hand_sizes(game.rules)
    favoured = [seat_name(seat) for seat, size in enumerate(sizes) if size > sizes[-1]]
    over = len(pack_of(game.rules).cards) - sum(sizes)
    return {
        "dealt": f"{listed(favoured)} {'is' if len(favoured) == 1 else 'are'} dealt one card more.",
        "aside": f"{capital(spelled(over, 'card'))} {'is' if over == 1 else 'are'} left over and set aside.",
    }[game.rules.leftovers]


def _low_beats_high(game: _Game) -> str:
    pack = game.pack
    upset = f"The {pack.name(pack.lowest)} beats the {pack.name(pack.highest)}."
    return upset if game.rules.low_beats_high else ""


def _score(game: _Game) -> str:
    if game.rules.cards_up == 1:
        return ""
    # An idle `face_down` is at its default, which is even.
    in_twos = game.sizes and all(
        isinstance(n, int) and n % 2 == 0 for n in (*game.sizes, game.rules.face_down)
    )
    return (
        f"Each player turns up two cards and {_SUMS[game.rules.score]}, and the "
        f"{'higher' if game.rules.players == 2 else 'highest'} answer wins."
        f"{'' if in_twos else ' A last card counts on its own.'}"
    )


def _gathering(game: _Game) -> str:
    whose = "A war's" if game.rules.cards_up == 1 else "A turn's"
    return f"{whose} cards go under {_WAR_ORDERS[game.rules.war_order]}."


def _high_ties(game: _Game) -> str:
    """What is laid for the ties above 10, as far as the pack has them."""
    cards, score = game.pack.cards, game.rules.score
    highest = max(cards[-1], score_of(score, cards[-game.rules.cards_up :]))
    tens = "J, Q or K" if game.pack.has_faces else "11 to 13"
    told = [f"10 for {tens}"] * (highest > 10) + ["11 for anything higher"] * (highest > 13)
    return f" ({', '.join(told)})" if told else ""


def _war(game: _Game) -> str:
    face_down, up = game.rules.face_down, _NUMBERS[game.rules.cards_up]
    if face_down == "rank":
        tied = "card is worth" if game.rules.cards_up == 1 else "answer"
        return (
            f"In a war each player lays as many cards face down as the tied {tied}{_high_ties(game)}, "
            f"then {up} face up."
        )
    laid = "one to three cards, at random," if face_down == "random" else spelled(int(face_down), "card")
    return f"In a war each player lays {laid} face down, then {up} face up."


def _shuffle(game: _Game) -> str:
    return {
        "never": "",  # The order of picking up says it all.
        "trick": "Won cards go under the hand in random order.",
        "pile": "Won cards wait on a side pile, which is shuffled when the hand runs out.",
    }[game.rules.shuffle]


def _order(game: _Game, pickup: str) -> str:
    round_to_winner = pickup == "loser-first" and game.rules.players > 2
    return "the next player's card first and the winner's last" if round_to_winner else _ORDERS[pickup]


def _habit(game: _Game) -> str:
    if (habit := game.rules.a_pickup) == "same":
        return ""
    return f"A, though, always picks up {'' if habit in SORTED_PICKUPS else 'with '}{_order(game, habit)}."


def _war_limit(game: _Game) -> str:
    limit = game.rules.war_limit
    return f"The first to win {count_of(limit, 'war')} wins the game." if limit else ""


def _turn_limit(game: _Game) -> str:
    limit = game.rules.turn_limit
    return f"After {count_of(limit, 'turn')}, whoever holds {game.most} cards wins." if limit else ""


def _told_with_the_ranks(game: _Game) -> str:
    return ""


# What each rule in force adds to the paragraph, in the order of telling. It may go without saying.
_SENTENCES: dict[str, Callable[[_Game], str]] = for_every_rule(
    players=_players,
    ranks=_pack,
    suits=_told_with_the_ranks,
    jokers=_told_with_the_ranks,
    leftovers=_leftovers,
    split=lambda game: _SPLITS[game.rules.split],
    score=_score,
    low_beats_high=_low_beats_high,
    ties=lambda game: _TIES[game.rules.ties],
    face_down=_war,
    war_among=lambda game: _WARS_AMONG[game.rules.war_among],
    shuffle=_shuffle,
    pickup=lambda game: f"Won cards go under the hand unshuffled, {_order(game, game.rules.pickup)}.",
    a_pickup=_habit,
    war_order=_gathering,
    short=lambda game: (_SHORTS if game.rules.players == 2 else _SHORTS_AMONG_MANY)[game.rules.short],
    ending=lambda game: _ENDINGS[game.rules.ending].format(most=game.most),
    war_limit=_war_limit,
    turn_limit=_turn_limit,
)


def paragraph(rules: Rules, own_pack: Pack | None = None, sizes: tuple[int, ...] | None = None) -> str:
    """Every rule in force. A typed deal brings its `own_pack`, and rules that are `seated` for it.

    Where the hands have `sizes` of their own, nothing is said of how the rules would share the pack out.
    """
    return " ".join(_told(rules, own_pack, sizes))


def what_changes(before: Rules, after: Rules) -> str:
    """What must be said at the table to go from one game to another.

    >>> what_changes(Rules(), Rules(war_limit=5))
    'The first to win 5 wars wins the game.'
    """
    known = _told(before)
    return " ".join(sentence for sentence in _told(after) if sentence not in known)


def _told(rules: Rules, own_pack: Pack | None = None, sizes: tuple[int, ...] | None = None) -> list[str]:
    game = _Game(effective(rules, own_pack), own_pack, sizes or (None if own_pack else hand_sizes(rules)))
    idle = idle_options(rules, own_pack)
    if sizes and sizes != hand_sizes(rules):
        idle |= {"leftovers", "split"}
    when_idle = {
        "ranks": f"The pack is the {len(own_pack.cards)} cards given." if own_pack else "",
        "ties": f"No two {'cards' if rules.cards_up == 1 else 'answers'} tie, so there are no wars.",
    }
    sentences = (when_idle.get(name) if name in idle else tell(game) for name, tell in _SENTENCES.items())
    return list(filter(None, sentences))


def _one_of(phrases: dict[Any, str]) -> Callable[[Any], str]:
    return phrases.__getitem__


def _label_of(name: str) -> Callable[[Any], str]:
    return lambda value: _lower(OPTIONS[name].choices[value])


def _face_down_phrase(value: int | str) -> str:
    if isinstance(value, str):
        return {"random": "1 to 3 face down", "rank": "face down by rank"}[value]
    return f"{_NUMBERS[value] if value else 'no cards'} face down"


_PHRASES: dict[str, Callable[[Any], str]] = for_every_rule(
    face_down=_face_down_phrase,
    shuffle=_one_of({"never": "no shuffling", "trick": "tricks mixed", "pile": "a side pile"}),
    pickup=_label_of("pickup"),
    war_order=_one_of(
        {"pairs": "gathered in pairs", "stacks": "gathered in stacks", "top-down": "gathered top down"}
    ),
    a_pickup=lambda habit: "A has no habit" if habit == "same" else f"A takes {phrase('pickup', habit)}",
    short=_one_of(
        {
            "lose": "short player loses",
            "draw": "short war is a draw",
            "fewer": "short player lays fewer",
            "both-fewer": "both lay fewer",
            "last-card": "last card fights on",
        }
    ),
    ranks=lambda count: spelled(count, "rank"),
    suits=lambda count: spelled(count, "suit"),
    jokers=lambda count: spelled(count, "joker"),
    low_beats_high=_one_of({True: "lowest beats highest", False: "highest always wins"}),
    turn_limit=lambda limit: f"{limit:,}-turn limit" if limit else "no turn limit",
    players=lambda count: spelled(count, "player"),
    war_among=_one_of({"tied": "only the tied fight", "everyone": "everyone fights"}),
    leftovers=_one_of({"dealt": "left-over cards dealt", "aside": "left-over cards set aside"}),
    ending=_label_of("ending"),
    war_limit=lambda limit: f"first to {count_of(limit, 'war')}" if limit else "no limit on wars",
    score=lambda score: "one card a turn" if score == "card" else _label_of("score")(score).replace(",", ""),
    ties=_one_of({"war": "ties fought out", "aside": "ties put aside"}),
    split=_one_of({"random": "a random deal", "equal": "equal shares"}),
)


def phrase(name: str, value: Any) -> str:
    """One option's value in a few words, for labels.

    >>> phrase("war_limit", 3), phrase("ending", "one-pass")
    ('first to 3 wars', 'once through the pack')
    """
    return _PHRASES[name](value)


def _lower(text: str) -> str:
    return text if text.startswith("A's") else text[0].lower() + text[1:]


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def variant_names(variants: Sequence[Rules]) -> list[str]:
    """A distinct label for each variant, naming only what differs between them."""
    played = [effective(rules) for rules in variants]
    idle = [idle_options(rules) for rules in variants]
    sizes = [len(pack_of(rules).cards) for rules in played]
    differing = [name for name in OPTIONS if len({getattr(rules, name) for rules in played}) > 1]
    by_size = len(set(sizes)) == len({pack_of(rules) for rules in played}) and "jokers" not in differing
    found: list[str] = []
    for rules, unused, size in zip(played, idle, sizes, strict=True):
        named = [name for name in differing if name not in unused]
        # A default goes without saying, unless it is one of the main rules or all there is to say.
        told = [n for n in named if n in MAIN_RULES or getattr(rules, n) != OPTIONS[n].default]
        parts = [
            f"{size} cards" if by_size and name in PACK_OPTIONS else phrase(name, getattr(rules, name))
            for name in told or named
        ]
        found.append(capital(", ".join(dict.fromkeys(parts))) or "The same rules")
    return [f"{label} ({i + 1})" if found.count(label) > 1 else label for i, label in enumerate(found)]
