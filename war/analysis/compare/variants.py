"""Variants to set side by side: what each is called, what they share, and which to offer next."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from war.game.describe import phrase, variant_names
from war.game.errors import InputError
from war.game.presets import CATALOGUE
from war.game.rules import OPTIONS, PACK_OPTIONS, Rules, effective, idle_options, pack_of, values_of
from war.game.variants import rules_from

MOST_SIDES = 6


class PickedRules(NamedTuple):
    """A variant as the user gave it."""

    rules: Rules
    preset: str | None = None  # The one that it was picked as, whatever was changed since.

    @classmethod
    def of(cls, values: Mapping[str, Any], named: bool = True) -> "PickedRules":
        """From option values, laid over their `preset`, whose name it takes if it is to be `named`."""
        preset = str(values.get("preset")).strip().lower()
        return cls(rules_from(values), preset if named and preset in CATALOGUE else None)


def check_count(count: int) -> None:
    if not 2 <= count <= MOST_SIDES:
        raise InputError(f"A comparison takes 2 to {MOST_SIDES} variants, not {count}.")


def _off_default(variants: Sequence[Rules]) -> dict[str, Any]:
    first, *others = map(values_of, variants)
    alike = {name: value for name, value in first.items() if all(other[name] == value for other in others)}
    return {name: value for name, value in alike.items() if value != OPTIONS[name].default}


def shared_options(variants: Sequence[Rules]) -> dict[str, Any]:
    """The options that are off their defaults, and in force, in the same way in every variant."""
    return _off_default([effective(rules) for rules in variants])


def unvaried_options(variants: Sequence[Rules]) -> dict[str, Any]:
    """The options that are off their defaults alike in every variant, and in force in at least one."""
    idle = set.intersection(*map(idle_options, variants))
    return {name: value for name, value in _off_default(variants).items() if name not in idle}


def options_in_words(options: Mapping[str, Any], variants: Sequence[Rules]) -> str:
    """Some of the variants' options as a list. A pack that they all have is also given by its size."""
    pack = [phrase(name, value) for name, value in options.items() if name in PACK_OPTIONS]
    if pack and len({pack_of(rules) for rules in variants}) == 1:
        pack = [f"{len(pack_of(variants[0]).cards)} cards ({', '.join(pack)})"]
    return ", ".join(
        [*pack, *(phrase(name, value) for name, value in options.items() if name not in PACK_OPTIONS)]
    )


def names_of(variants: Sequence[PickedRules]) -> list[str]:
    """A distinct name for each: the preset that it was picked as, or else what sets it apart."""
    all_rules = [variant.rules for variant in variants]
    shared = shared_options(all_rules)
    names = [
        _as_picked(variant.rules, variant.preset, shared) if variant.preset else plain
        for variant, plain in zip(variants, variant_names(all_rules), strict=True)
    ]
    return [f"{name} ({place})" if names.count(name) > 1 else name for place, name in enumerate(names, 1)]


def _as_picked(rules: Rules, preset: str, shared: Mapping[str, Any]) -> str:
    now, picked, idle = values_of(rules), values_of(CATALOGUE[preset].rules), idle_options(rules)
    changed = [name for name in OPTIONS if now[name] != picked[name] and name not in {*idle, *shared}]
    return ", ".join(
        [CATALOGUE[preset].title.partition(" (")[0], *(phrase(name, now[name]) for name in changed)]
    )


def with_alternatives(variants: Sequence[Rules], count: int) -> list[Rules]:
    """The variants, made up to `count` with telling changes to the first. Links rely on this order."""
    changes: list[dict[str, Any]] = [{"face_down": n} for n in (1, 3, 2, "rank")]
    changes += [{"shuffle": way} for way in ("pile", "never", "trick")]
    changes += [{"turn_limit": turns} for turns in (100, 200, 50, 400, 25, 10)]
    changes += [{"ranks": ranks} for ranks in (13, 9, 8, 7, 6, 10)]  # For packs too small for all else.
    found = list(variants)
    for change in changes:
        with suppress(InputError):
            rules = replace(variants[0], **change)
            if len(found) < count and effective(rules) not in map(effective, found):
                found.append(rules)
    return found
