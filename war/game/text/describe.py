"""Rules in the words of the kitchen table."""

from collections.abc import Sequence
from typing import Any

from war.game.cards import Pack
from war.game.rules import (
    OPTIONS,
    PACK_OPTIONS,
    SORTED_PICKUPS,
    Rules,
    effective,
    idle_options,
    pack_of,
)

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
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


def count_of(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def spelled(count: int, thing: str) -> str:
    return f"{_NUMBERS[count]} {thing}{'' if count == 1 else 's'}" if count <= 10 else count_of(count, thing)


def paragraph(rules: Rules, own_pack: Pack | None = None) -> str:
    """Every rule in force. A typed deal brings its `own_pack`."""
    idle, pack = idle_options(rules, own_pack), own_pack or pack_of(rules)
    sentences = [f"The pack is the {len(pack.cards)} cards given." if own_pack else _pack(rules)]
    if rules.low_beats_high:
        sentences.append(f"The {pack.name(pack.lowest)} beats the {pack.name(pack.highest)}.")
    sentences.append("No two cards tie, so there are no wars." if "face_down" in idle else _war(rules))
    sentences.append(_won_cards(rules, idle))
    if "short" not in idle:
        sentences.append(_SHORTS[rules.short])
    if rules.turn_limit:
        sentences.append(f"After {count_of(rules.turn_limit, 'turn')}, whoever holds more cards wins.")
    return " ".join(sentences)


def _pack(rules: Rules) -> str:
    pack = pack_of(rules)
    top = "ace" if pack.has_faces else pack.highest
    jokers = f", and {spelled(rules.jokers, 'joker')}" if rules.jokers else ""
    suits = spelled(rules.suits, "suit")
    return (
        f"The pack has {len(pack.cards)} cards, {pack.plural(pack.lowest).removesuffix('s')} to {top} in "
        f"{suits}{jokers}."
    )


def _war(rules: Rules) -> str:
    if rules.face_down == "rank":
        return (
            "In a war each player lays as many cards face down as the tied card is worth "
            "(10 for J, Q or K, 11 for anything higher), then one face up."
        )
    laid = "one to three cards, at random," if rules.face_down == "random" else None
    return (
        f"In a war each player lays {laid or spelled(int(rules.face_down), 'card')} face down, then one "
        "face up."
    )


def _won_cards(rules: Rules, idle: set[str]) -> str:
    if rules.shuffle == "pile":
        return "Won cards wait on a side pile, which is shuffled when the hand runs out."
    order = "in random order" if rules.shuffle == "trick" else f"unshuffled, {_ORDERS[rules.pickup]}"
    text = f"Won cards go under the hand {order}."
    if rules.a_pickup != "same":
        text += f" A, though, always picks up {'' if rules.a_pickup in SORTED_PICKUPS else 'with '}"
        text += f"{_ORDERS[rules.a_pickup]}."
    if "war_order" not in idle:
        text += f" A war's cards go under {_WAR_ORDERS[rules.war_order]}."
    return text


def phrase(name: str, value: Any) -> str:
    """One option's value in a few words, for labels."""
    match name, value:
        case "face_down", "random" | "rank":
            return "1 to 3 face down" if value == "random" else "face down by rank"
        case "face_down", _:
            return f"{_NUMBERS[value] if value else 'no cards'} face down"
        case "shuffle", _:
            return {"never": "no shuffling", "trick": "tricks mixed", "pile": "a side pile"}[value]
        case "war_order", _:
            return {"pairs": "wars in pairs", "stacks": "wars in stacks", "top-down": "wars top down"}[value]
        case "a_pickup", _:
            return "A has no habit" if value == "same" else f"A takes {phrase('pickup', value)}"
        case "short", _:
            return {"lose": "short player loses", "draw": "short war is a draw"}.get(value) or _lower(
                OPTIONS[name].show(value).replace("The ", "")
            )
        case "low_beats_high", _:
            return "lowest beats highest" if value else "highest always wins"
        case "turn_limit", _:
            return f"{value:,}-turn limit" if value else "no turn limit"
        case "pickup", _:
            return _lower(OPTIONS[name].show(value))
    return spelled(value, name.removesuffix("s"))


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
        told = [n for n in named if n in ("face_down", "shuffle") or getattr(rules, n) != OPTIONS[n].default]
        parts = [
            f"{size} cards" if by_size and name in PACK_OPTIONS else phrase(name, getattr(rules, name))
            for name in told or named
        ]
        found.append(capital(", ".join(dict.fromkeys(parts))) or "The same rules")
    return [f"{label} ({i + 1})" if found.count(label) > 1 else label for i, label in enumerate(found)]
