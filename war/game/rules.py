"""The house rules. `docs/rules.md` gives their exact meaning."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import Flag, auto
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlencode

from war.game.cards import ACE, MAX_CARDS, SEATS, Pack
from war.game.errors import InputError, quoted
from war.game.options import Option, as_text
from war.game.scores import can_tie

MAX_TURNS = 1_000_000
"""A game still going after this many turns, with no proof that it is endless, is `unfinished`."""

OUTCOMES = (*SEATS, "draw", "endless", "unfinished")
SORTED_PICKUPS = ("high-first", "low-first")
PICKUPS = {
    "winner-first": "Winner's card first",
    "loser-first": "Loser's card first",
    "a-first": "A's card first",
    "high-first": "High cards first",
    "low-first": "Low cards first",
}

Entry = TypeVar("Entry")


def _rule(default: Any, label: str, **details: Any) -> Any:
    return field(default=default, metadata={"option": Option(default=default, label=label, **details)})


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One way to play War. Values are checked when it is built, and may be given as text."""

    face_down: int | str = _rule(
        2,
        "Face-down cards in a war",
        span=(0, 10),
        choices={"random": "1 to 3 at random", "rank": "The tied card's value"},
        help="How many cards each player lays face down after a tie, before turning up the next.",
    )
    shuffle: str = _rule(
        "trick",
        "Shuffling won cards",
        choices={"never": "Never shuffle", "trick": "Mix each trick", "pile": "Shuffle a side pile"},
        help="Won cards go under the hand in a fixed order, go under it mixed, or wait on a side pile "
        "that is shuffled when the hand runs out.",
    )
    pickup: str = _rule(
        "winner-first",
        "Order of picking up",
        choices=PICKUPS,
        help="Which cards go under the hand first, when won cards are never shuffled.",
    )
    war_order: str = _rule(
        "pairs",
        "Order of gathering the table",
        choices={
            "pairs": "In pairs, as laid",
            "stacks": "One player's stack, then the other's",
            "top-down": "In pairs, last laid first",
        },
        help="How the cards go under the hand when each player has laid several, if not mixed or sorted.",
    )
    a_pickup: str = _rule(
        "same",
        "A's own pick-up habit",
        choices={"same": "No habit of their own", **PICKUPS},
        help="A puts won cards under in this order, unmixed, while the others follow the table's rule.",
    )
    short: str = _rule(
        "lose",
        "Too few cards for a war",
        choices={
            "lose": "The short player loses",
            "draw": "The game is a draw",
            "fewer": "The short player lays fewer",
            "both-fewer": "Both lay fewer",
            "last-card": "The last card fights on",
        },
        help="What happens when a player cannot lay a whole war.",
    )
    ranks: int = _rule(
        13,
        "Ranks in the pack",
        span=(2, 64),
        help="Up to 13, the top ranks of an ordinary pack, so 9 starts at the six. Above 13, or when two "
        "cards are turned up, the cards are numbered from 1.",
    )
    suits: int = _rule(4, "Suits", span=(1, 8), help="Copies of each rank. Two packs have 8.")
    jokers: int = _rule(0, "Jokers", span=(0, 4), help="Jokers beat every rank and tie with each other.")
    low_beats_high: bool = _rule(
        False,
        "Lowest card beats the highest",
        choices={True: "Yes", False: "No"},
        help="The lowest rank beats the highest rank, and no other. It does not beat a joker.",
    )
    turn_limit: int = _rule(
        0,
        "Turn limit",
        span=(0, MAX_TURNS),
        help="After this many turns, whoever holds the most cards wins. 0 means no limit.",
    )
    players: int = _rule(2, "Players", span=(2, len(SEATS)), help="The pack is dealt round, starting with A.")
    war_among: str = _rule(
        "tied",
        "Who fights a war",
        choices={"tied": "Only those who tied", "everyone": "Everyone joins in"},
        help="With three or more, a war is for those who tied for the best card, or for the whole table.",
    )
    leftovers: str = _rule(
        "dealt",
        "Left-over cards",
        choices={"dealt": "Go to the first players", "aside": "Stay out of the game"},
        help="What happens to the last few cards when the pack does not share out evenly.",
    )
    ending: str = _rule(
        "all-cards",
        "How long you play",
        choices={
            "all-cards": "Until only one has cards",
            "first-out": "Until someone is out",
            "one-pass": "Once through the pack",
        },
        help="If you stop while several still have cards, whoever holds the most wins.",
    )
    war_limit: int = _rule(
        0,
        "First to this many wars",
        span=(0, 100),
        help="The first to win this many wars wins the game. 0 means that wars are not counted.",
    )
    score: str = _rule(
        "card",
        "What each player turns up",
        choices={
            "card": "One card",
            "sum": "Two cards, added",
            "product": "Two cards, multiplied",
            "difference": "Two cards, subtracted",
        },
        help="With two cards the highest answer wins, and the pack is numbered from 1.",
    )
    ties: str = _rule(
        "war",
        "What a tie does",
        choices={"war": "Starts a war", "aside": "The cards are put aside"},
        help="A tie for best is fought out, or takes every card on the table out of the game.",
    )
    split: str = _rule(
        "random",
        "Sharing the pack",
        choices={"random": "Shuffle and deal", "equal": "Everyone gets the same cards"},
        help="Equal shares are as when red plays black. The suits and the jokers must share out evenly.",
    )

    def __post_init__(self) -> None:
        for name, option in OPTIONS.items():
            object.__setattr__(self, name, option.read(name, getattr(self, name)))
        if (size := self.ranks * self.suits + self.jokers) > MAX_CARDS:
            jokers = "1 joker" if self.jokers == 1 else f"{self.jokers} jokers"
            raise InputError(
                f"{self.ranks} ranks, {self.suits} suits and {jokers} make {size} cards. "
                f"A pack holds at most {MAX_CARDS}."
            )
        if self.players > size:
            raise InputError(
                f"{self.players} players cannot share a pack of {size} cards. Each needs at least one."
            )
        for name in ("suits", "jokers") if self.split == "equal" else ():
            if (count := getattr(self, name)) % self.players:
                raise InputError(
                    f"{self.players} players cannot have equal shares (split=equal) of {count} "
                    f"{name.removesuffix('s' * (count == 1))}. The {name} must share out evenly."
                )

    @property
    def query(self) -> str:
        """The rules as a link spells them, such as "face_down=3&shuffle=pile". Empty if standard."""
        return urlencode(changes(self))

    @property
    def cards_up(self) -> int:
        """How many cards each player turns up at a time. With two, an ace is 1."""
        return 1 if self.score == "card" else 2

    # What can happen with the rules' own pack. For a typed deal, ask `features`.

    @property
    def has_ties(self) -> bool:
        return features(self).has_ties

    @property
    def has_wars(self) -> bool:
        return features(self).has_wars

    @property
    def loses_cards(self) -> bool:
        return features(self).loses_cards

    @property
    def weight_varies(self) -> bool:
        return features(self).weight_varies

    @cached_property
    def _pack(self) -> Pack:
        lowest = ACE + 1 - self.ranks if self.ranks <= 13 and self.cards_up == 1 else 1
        values = range(lowest, lowest + self.ranks)
        cards = [value for value in values for _ in range(self.suits)] + [values.stop] * self.jokers
        return Pack(tuple(cards), values.stop if self.jokers else None)


OPTIONS: dict[str, Option] = {rule.name: rule.metadata["option"] for rule in fields(Rules)}
PACK_OPTIONS = ("ranks", "suits", "jokers")


def for_every_rule(**entries: Entry) -> dict[str, Entry]:
    """A table with an entry for each rule. One that is missing stops the program as it is imported."""
    if unmatched := entries.keys() ^ OPTIONS.keys():
        raise NotImplementedError(f"This table and the rules disagree about {', '.join(sorted(unmatched))}.")
    return entries


def outcomes_for(players: int) -> tuple[str, ...]:
    return (*SEATS[:players], *OUTCOMES[len(SEATS) :])


def hand_sizes(rules: Rules) -> tuple[int, ...]:
    """How many cards each seat is dealt.

    >>> hand_sizes(Rules(players=3)), hand_sizes(Rules(players=3, leftovers="aside"))
    ((18, 17, 17), (17, 17, 17))
    """
    each, over = divmod(len(pack_of(rules).cards), rules.players)
    favoured = {"dealt": over, "aside": 0}[rules.leftovers]
    return tuple(each + (seat < favoured) for seat in range(rules.players))


def seated(rules: Rules, players: int) -> Rules:
    """The rules for a typed deal of so many hands. It is its own pack, so theirs gives way if too small."""
    if players == rules.players:
        return rules
    too_small = PACK_OPTIONS if len(pack_of(rules).cards) < players else ()
    return replace(rules, players=players, **{name: OPTIONS[name].default for name in (*too_small, "split")})


def pack_of(rules: Rules) -> Pack:
    return rules._pack


def values_of(rules: Rules) -> dict[str, Any]:
    return {name: getattr(rules, name) for name in OPTIONS}


def changes(rules: Rules) -> dict[str, str]:
    """The options that are not at their defaults, as a link spells them."""
    return {
        name: as_text(value) for name, value in values_of(rules).items() if value != OPTIONS[name].default
    }


def with_values(rules: Rules, values: Mapping[str, Any]) -> Rules:
    for name in values:
        if name not in OPTIONS:
            raise InputError(f"There is no rule called {quoted(name)}. The rules are {', '.join(OPTIONS)}.")
    return replace(rules, **values)


class Features(NamedTuple):
    """What can happen in a game. Ask this, and not which option is set."""

    has_ties: bool  # The measure `wars` counts them, fought or not.
    has_wars: bool
    loses_cards: bool  # Cards leave in play, so that the hands do not add up to what was dealt.
    weight_varies: bool  # Otherwise every hand is dealt the same cards, the top ones included.


def features(rules: Rules, own_pack: Pack | None = None) -> Features:
    ties = can_tie(rules.score, own_pack or pack_of(rules))
    return Features(
        has_ties=ties,
        has_wars=ties and rules.ties == "war",
        loses_cards=ties and rules.ties == "aside",
        weight_varies=own_pack is not None or rules.split == "random",
    )


# When a rule has no effect. Each test is given the rules, and a typed deal's own pack if there is one.
# A game played card by card is always given its pack, so it puts won cards where the rules say even if they
# are never played again.

_Test = Callable[[Rules, Pack | None], bool]


def _never(rules: Rules, own_pack: Pack | None) -> bool:
    return False


def _typed(rules: Rules, own_pack: Pack | None) -> bool:
    return own_pack is not None


def _no_wars(rules: Rules, own_pack: Pack | None) -> bool:
    return not features(rules, own_pack).has_wars


def _won_cards_stay_unplayed(rules: Rules, own_pack: Pack | None) -> bool:
    """One pass reaches them only in a war, or to make up an odd hand. A typed deal's hands may be odd."""
    if rules.ending != "one-pass" or own_pack or rules.has_wars:
        return False
    return min(hand_sizes(rules)) % rules.cards_up == 0


def _no_stacks_are_gathered(rules: Rules, own_pack: Pack | None) -> bool:
    orders = {"never": (rules.pickup, rules.a_pickup), "trick": (rules.a_pickup,), "pile": ()}[rules.shuffle]
    first_war_ends_it = rules.war_limit == 1 and not own_pack
    one_card_each = rules.cards_up == 1 and (_no_wars(rules, own_pack) or first_war_ends_it)
    unstacked = all(order in ("same", *SORTED_PICKUPS) for order in orders)
    return one_card_each or unstacked or _won_cards_stay_unplayed(rules, own_pack)


def _none_left_over(rules: Rules, own_pack: Pack | None) -> bool:
    return own_pack is not None or len(pack_of(rules).cards) % rules.players == 0


_IDLE: dict[str, _Test] = for_every_rule(
    face_down=_no_wars,
    shuffle=_won_cards_stay_unplayed,
    pickup=lambda rules, own_pack: rules.shuffle != "never" or _won_cards_stay_unplayed(rules, own_pack),
    war_order=_no_stacks_are_gathered,
    a_pickup=lambda rules, own_pack: rules.shuffle == "pile" or _won_cards_stay_unplayed(rules, own_pack),
    short=_no_wars,
    ranks=_typed,
    suits=_typed,
    jokers=_typed,
    low_beats_high=lambda rules, _: rules.cards_up > 1,
    turn_limit=_never,
    players=_never,
    war_among=lambda rules, own_pack: rules.players == 2 or _no_wars(rules, own_pack),
    leftovers=_none_left_over,
    ending=_never,
    war_limit=_no_wars,
    score=_never,
    ties=lambda rules, own_pack: not features(rules, own_pack).has_ties,
    split=_typed,
)


def idle_options(rules: Rules, own_pack: Pack | None = None) -> set[str]:
    """The options that can have no effect under the others. A typed deal brings its `own_pack`."""
    return {name for name, is_idle in _IDLE.items() if is_idle(rules, own_pack)}


@lru_cache(maxsize=1024)  # Every run asks, and a sweep is hundreds of runs by the same rules.
def effective(rules: Rules, own_pack: Pack | None = None) -> Rules:
    """The same game with every idle option at its default, so that equal games have equal rules."""
    longest_pass = len((own_pack or pack_of(rules)).cards) // rules.players
    same_as_default = {
        "a_pickup": rules.shuffle == "never" and rules.a_pickup == rules.pickup,
        "ending": rules.ending == "first-out" and rules.players == 2,
        "turn_limit": rules.ending == "one-pass" and rules.turn_limit * rules.cards_up >= longest_pass,
    }
    idle = idle_options(rules, own_pack) | {name for name, same in same_as_default.items() if same}
    reset = {name: OPTIONS[name].default for name in idle if getattr(rules, name) != OPTIONS[name].default}
    return replace(rules, **reset) if reset else rules


class _Trait(Flag):
    """What a rule's value brings to the game, as far as proofs and exact answers need to know."""

    NONE = 0
    CHANCE = auto()  # Something is shuffled or drawn after the deal.
    STOPS = auto()  # Every game is stopped in time, whatever its position.
    SINGLES_OUT_A = auto()


def _if(trait: _Trait, *values: object) -> Callable[[Any], _Trait]:
    return lambda value: trait if value in values else _Trait.NONE


def _unless(trait: _Trait, *values: object) -> Callable[[Any], _Trait]:
    return lambda value: _Trait.NONE if value in values else trait


_PLAIN = _if(_Trait.NONE)
_TRAITS = for_every_rule(
    face_down=_if(_Trait.CHANCE, "random"),
    shuffle=_unless(_Trait.CHANCE, "never"),
    pickup=_unless(_Trait.SINGLES_OUT_A, "winner-first", "loser-first", *SORTED_PICKUPS),
    war_order=_PLAIN,
    a_pickup=_unless(_Trait.SINGLES_OUT_A, "same"),
    short=_PLAIN,
    ranks=_PLAIN,
    suits=_PLAIN,
    jokers=_PLAIN,
    low_beats_high=_PLAIN,
    turn_limit=_unless(_Trait.STOPS, 0),
    players=_PLAIN,
    war_among=_PLAIN,
    leftovers=_PLAIN,
    ending=_unless(_Trait.STOPS, "all-cards", "first-out"),
    war_limit=_PLAIN,  # A game can loop with no war in it. The wars won are part of the position.
    score=_PLAIN,
    ties=_PLAIN,
    split=_PLAIN,
)


def _has(traits: _Trait, rules: Rules, own_pack: Pack | None) -> bool:
    played, in_force = effective(rules, own_pack), OPTIONS.keys() - idle_options(rules, own_pack)
    return any(_TRAITS[name](getattr(played, name)) & traits for name in in_force)


def leaves_no_chance(rules: Rules, own_pack: Pack | None = None) -> bool:
    """Whether the deal alone decides the game: nothing is shuffled or drawn after it."""
    return not _has(_Trait.CHANCE, rules, own_pack)


def can_be_endless(rules: Rules, own_pack: Pack | None = None) -> bool:
    """Whether a position that comes back must come back for ever. Some such rules have no deal that loops."""
    return not _has(_Trait.CHANCE | _Trait.STOPS, rules, own_pack)


def seats_are_alike(rules: Rules) -> bool:
    """Whether no seat is favoured, so that A takes exactly 1 in `players` of the games that are won."""
    return len(set(hand_sizes(rules))) == 1 and not _has(_Trait.SINGLES_OUT_A, rules, None)
