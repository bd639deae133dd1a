"""Every combination of the values of one or two options, as typed or as a map usually has them."""

import itertools
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from war.game.cards import MAX_CARDS
from war.game.describe import phrase
from war.game.errors import InputError, quoted
from war.game.options import Option, as_text
from war.game.rules import OPTIONS, PACK_OPTIONS, Rules, for_every_rule, values_of
from war.game.variants import rules_from

MOST_COMBINATIONS = 200
PACK_SIZE = Option(label="Cards in the pack", default=None, span=(2, MAX_CARDS))


class AsAxis(NamedTuple):
    """How a map treats a rule."""

    numbers: Sequence[int] = ()  # The usual ones. Links leave them out, so they never change.
    follows_with: bool = False  # Its phrases can follow the word "with". Any other's are quoted.
    label: str = ""  # If its own cannot follow the word "by".


AS_AXIS = for_every_rule(
    face_down=AsAxis(range(11), follows_with=True),
    shuffle=AsAxis(follows_with=True),
    pickup=AsAxis(),
    war_order=AsAxis(),
    a_pickup=AsAxis(),
    short=AsAxis(label="The rule for too few cards"),
    ranks=AsAxis(range(2, 14), follows_with=True),
    suits=AsAxis(range(1, 9), follows_with=True),
    jokers=AsAxis(range(5), follows_with=True),
    low_beats_high=AsAxis(label="Whether the lowest card beats the highest"),
    turn_limit=AsAxis((25, 50, 100, 200, 400, 800)),
    players=AsAxis(range(2, 7), follows_with=True),
    war_among=AsAxis(),
    leftovers=AsAxis(),
    ending=AsAxis(),
    war_limit=AsAxis(range(1, 11), label="Wars needed to win"),
    score=AsAxis(follows_with=True),
    ties=AsAxis(follows_with=True),
    split=AsAxis(follows_with=True),
)
USUAL_VALUES = {name: (*AS_AXIS[name].numbers, *option.choices) for name, option in OPTIONS.items()}


class Axis(NamedTuple):
    """An option, and the values that it takes in turn."""

    name: str
    values: tuple[Any, ...]

    @property
    def numeric(self) -> bool:
        return all(type(value) is int for value in self.values)

    @property
    def example(self) -> str:
        """The numbers among the values, as a person would type them: "0 to 10"."""
        numbers = Axis(self.name, tuple(value for value in self.values if type(value) is int))
        return numbers.text.replace("..", " to ").replace(",", ", ")

    @property
    def text(self) -> str:
        """The values as `read_axis` reads them, with runs of three or more numbers as ranges."""
        runs: list[list[Any]] = []
        for value in self.values:
            if runs and type(value) is type(runs[-1][-1]) is int and value == runs[-1][-1] + 1:
                runs[-1].append(value)
            else:
                runs.append([value])
        return ",".join(
            f"{run[0]}..{run[-1]}" if len(run) > 2 else ",".join(map(as_text, run)) for run in runs
        )


def read_axis(name: str, values: str | Iterable[Any]) -> Axis:
    """An option's values, as a list or as text.

    >>> read_axis("face_down", "1..3, 10, rank").values
    (1, 2, 3, 10, 'rank')
    """
    if name not in OPTIONS:
        raise InputError(f"There is no rule called {quoted(name)}. The rules are {', '.join(OPTIONS)}.")
    given = itertools.chain(*_ranges(name, OPTIONS[name], values)) if isinstance(values, str) else values
    read = [OPTIONS[name].read(name, value) for value in itertools.islice(given, MOST_COMBINATIONS + 1)]
    if not read:
        raise InputError(f"Give the values that {name} should take. Each must be {OPTIONS[name].valid}.")
    if twice := [value for place, value in enumerate(read) if value in read[:place]]:
        raise InputError(f"The values of {name} give {as_text(twice[0])} twice.")
    if len(read) > MOST_COMBINATIONS:
        raise InputError(
            f"{name} is given more than {MOST_COMBINATIONS} values, which is the most that can be varied."
        )
    return Axis(name, tuple(read))


def _ranges(name: str, option: Option, text: str) -> Iterator[Sequence[Any]]:
    """The values that each part of a list stands for."""
    if re.search(r"\d,0\d\d", text):
        raise InputError(f"Commas separate the values of {name}, so write a thousand as 1000.")
    single_spaced = " ".join(text.split())  # A pattern would try a long gap from each of its spaces.
    for part in re.sub(r" ?(\.\.+|…) ?| to ", "..", single_spaced).replace(",", " ").split():
        start, dots, stop = part.partition("..")
        if not dots:
            yield [option.read(name, part)]
            continue
        first, last = (option.read(name, end) for end in (start, stop))
        if not type(first) is type(last) is int or first > last:
            raise InputError(f"{name} cannot run {quoted(part)}. A range goes up from one number to another.")
        yield range(first, last + 1)


class Grid(NamedTuple):
    """The variants that `axes` make, in order: the last axis varies fastest."""

    axes: tuple[Axis, ...]
    variants: tuple[Rules, ...]

    @classmethod
    def of(cls, base: Mapping[str, Any], axes: Sequence[Axis]) -> "Grid":
        """`base` holds the other options, and perhaps a preset. It need not be possible by itself."""
        names = [axis.name for axis in axes]
        if not 1 <= len(axes) <= 2:
            raise InputError(f"Vary one rule or two, not {len(axes)}.")
        if len(set(names)) < len(names):
            raise InputError(f"{names[0]} is varied twice. Give all its values together.")
        if (count := math.prod(len(axis.values) for axis in axes)) > MOST_COMBINATIONS:
            raise InputError(
                f"That makes {count:,} variants. At most {MOST_COMBINATIONS} can be played at once."
            )
        _check_base(base)
        combinations = itertools.product(*(axis.values for axis in axes))
        return cls(
            tuple(axes),
            tuple(_variant(base, dict(zip(names, values, strict=True))) for values in combinations),
        )

    @property
    def sizes_the_pack(self) -> bool:
        """Whether the ranks go across and the pack is otherwise fixed. They are then given as cards."""
        return self.axes[-1].name == "ranks" and all(axis.name not in PACK_OPTIONS for axis in self.axes[:-1])

    def values_in(self, rules: Rules) -> dict[str, Any]:
        """The values that set one variant apart."""
        return {axis.name: getattr(rules, axis.name) for axis in self.axes}


def _check_base(base: Mapping[str, Any]) -> None:
    """A slip in the shared options is refused as itself, and not blamed on the first variant."""
    for name, value in base.items():
        if name in OPTIONS:
            OPTIONS[name].read(name, value)
        else:
            rules_from({name: value})


def _variant(base: Mapping[str, Any], values: Mapping[str, Any]) -> Rules:
    try:
        return rules_from({**base, **values})
    except InputError as error:
        raise impossible(values, error) from error


def impossible(values: Mapping[str, Any], error: InputError) -> InputError:
    """The refusal of the variant that has these values."""
    name = "&".join(f"{name}={as_text(value)}" for name, value in values.items())
    return InputError(f"The variant {name} cannot be played. {error}")


OPENING = (Axis("face_down", USUAL_VALUES["face_down"]), Axis("shuffle", USUAL_VALUES["shuffle"]))
EVERY_SMALL_PACK = (read_axis("ranks", "2..32"),)
PART_PLAYED: dict[object, tuple[int, str]] = {OPENING: (2, "half"), EVERY_SMALL_PACK: (10, "a tenth")}
"""Maps that would be slow with all of a run's games for each variant. Links hold these for good."""


def games_each(grid: Grid, games: int) -> int:
    """What each variant of a map plays of a run's `games`."""
    divisor, _ = PART_PLAYED.get(grid.axes, (1, ""))
    return -(-games // divisor)


def usual_down(across: str, rules: Rules) -> str | None:
    """The second option of a link that names none. With none across either, that makes the opening map."""
    return OPENING[0].name if across == OPENING[1].name and not rules.loses_cards else None


def rules_varied(rules: Rules, link: Mapping[str, Any]) -> tuple[str, str | None]:
    """The option across and any option down that a link's settings ask for."""
    across = link.get("across") or OPENING[1].name
    down = link.get("down") or usual_down(across, rules)
    return across, None if down == "none" else down


def passed_over(rules: Rules, link: Mapping[str, Any]) -> list[str]:
    """A notice for each list of values in a link that `grid_for` has no use for."""
    notices = []
    if link.get("down_values") and not rules_varied(rules, link)[1]:
        notices.append("down_values needs a second rule, named by down.")
    if link.get("across_values") and link.get("across_cards"):
        notices.append("across_values cannot be used together with across_cards.")
    return notices


def grid_for(rules: Rules, link: Mapping[str, Any]) -> Grid:
    """The grid that a link's settings ask for.

    Values that are typed or have names are all played or refused. Usual numbers that are impossible drop out.
    """
    across, down = rules_varied(rules, link)
    values, cards, down_values = (
        (link.get(name) or "").strip() for name in ("across_values", "across_cards", "down_values")
    )
    # Numbers alone go across, so that they can be drawn as lines.
    usual = Axis(across, tuple(AS_AXIS[across].numbers or USUAL_VALUES[across]))
    fixed = [read_axis(across, values)] if values else [] if usual.numeric else [usual]
    if cards:
        fixed = [_ranks_for(cards, rules, across, down)]
    downs = []
    if down:
        usual_values = Axis(down, USUAL_VALUES[down])
        downs = [read_axis(down, down_values) if down_values else possible(usual_values, rules, fixed)]
    return Grid.of(values_of(rules), [*downs, *(fixed or [possible(usual, rules, downs)])])


def _ranks_for(cards: str, rules: Rules, across: str, down: str | None) -> Axis:
    """The numbers of ranks that make packs of these sizes. A range stands for the packs that lie in it."""
    if across != "ranks" or down in PACK_OPTIONS:
        raise InputError(
            "Numbers of cards need the ranks across, and the suits and jokers fixed. Clear them."
        )
    fewest, most = OPTIONS["ranks"].span or (0, 0)
    packs = {ranks * rules.suits + rules.jokers: ranks for ranks in range(int(fewest), int(most) + 1)}
    ranges = list(_ranges("cards", PACK_SIZE, cards))
    sizes = [size for each in ranges for size in [size for size in each if size in packs] or each]
    if odd := [size for size in sizes if size not in packs]:
        made_of = f"{phrase('suits', rules.suits)} and {phrase('jokers', rules.jokers)}"
        nearest = min(packs, key=lambda size: abs(size - odd[0]))
        raise InputError(f"No pack of {made_of} has {odd[0]} cards. The nearest has {nearest}.")
    return read_axis("ranks", [packs[size] for size in sizes])


def possible(axis: Axis, rules: Rules, others: Sequence[Axis]) -> Axis:
    """The values that go with the rules and with every value of the other axis. If none does, all of them."""
    beside = [{other.name: value} for other in others for value in other.values] or [{}]

    def fits(value: Any) -> bool:
        try:
            return all(replace(rules, **{**other, axis.name: value}) for other in beside)
        except InputError:
            return False

    return Axis(axis.name, tuple(filter(fits, axis.values)) or axis.values)
