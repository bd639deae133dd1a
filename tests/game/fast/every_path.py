"""Games that reach every corner of the kernels' arrays. As a program, it prints their fingerprint."""

import hashlib
from collections.abc import Iterator
from itertools import product

from war.game.cards import Deal
from war.game.fast import counting
from war.game.fast.dealing import Dealing, Holding, Scored, known_hands
from war.game.rules import OPTIONS, Rules
from war.runs.run import Run

PACKS = [{"ranks": 2, "suits": 3}, {"ranks": 3, "suits": 5}, {}, {"ranks": 25, "suits": 8}]
PICKING_UP = [
    {"shuffle": "trick"},
    {"shuffle": "pile", "war_among": "everyone"},
    {"shuffle": "never", "pickup": "a-first", "war_order": "top-down"},
    {"shuffle": "never", "a_pickup": "low-first", "low_beats_high": True},
]
TIES = [
    {"ties": "aside"},
    *[{"short": short, "face_down": n} for short, n in product(OPTIONS["short"].choices, (0, 2, "rank"))],
]


def runs() -> Iterator[Run]:
    for pack, picking_up, ties, players, score in product(
        PACKS, PICKING_UP, TIES, (2, 3, 6), ("card", "sum")
    ):
        turn_limit = 3_000 if pack == PACKS[-1] else 0
        yield Run(
            Rules(players=players, score=score, turn_limit=turn_limit, **pack | picking_up | ties), 1, 5
        )
    for picking_up, onlookers in product(PICKING_UP, (0, 1, 4)):
        lone_card = Deal(((5,), (5,) * (198 - onlookers) + (2,), *[(3,)] * onlookers))
        yield Run(Rules(short="last-card", face_down=0, **picking_up), 1, 1, known_hands(lone_card, True))
    for rules in (Rules(ranks=2, suits=1), Rules(ranks=25, suits=8), Rules(ranks=64, suits=3, jokers=4)):
        pack, sizes = Dealing.of(rules).pack, Dealing.of(rules).sizes
        sums = counting.hands_by_score(pack, "sum", sizes[0])[0]
        yield Run(rules, 1, 3, Scored(pack, sizes, "sum", tuple(sums[[0, len(sums) // 2, -1]].tolist())))
        yield Run(rules, 1, 3, Holding(pack, sizes, pack.cards[:1]))
    yield Run(Rules(split="equal", players=4, jokers=4), 1, 5)
    yield Run.every_deal(Rules(ranks=3, suits=2, shuffle="never"))


def fingerprint() -> str:
    return hashlib.sha256(b"".join(run.rows(1, run.games).tobytes() for run in runs())).hexdigest()


if __name__ == "__main__":
    print(fingerprint())
