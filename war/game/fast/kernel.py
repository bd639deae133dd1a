"""The compiled engine: the same games as `engine.py`, chance included, hundreds of times as fast.

All compiled code and its constants live in this one file, because Numba's cache notices changes to
no other. Nothing here allocates or holds the GIL; `batch.py` prepares the arrays.

Each player's cards lie in a lane of `game.cards`. Players lay in step, so both hands start at one
shared `head`. A hand is `head..tail`, of which `pile..tail` is the side pile when there is one.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

A, B, SEATS = 0, 1, 6
DRAW, ENDLESS, UNFINISHED, PLAYING = range(SEATS, SEATS + 4)  # Below these, an outcome is the winner's seat.
RANDOM, RANK = -1, -2
ORDERS = ("winner-first", "loser-first", "a-first", "high-first", "low-first", "trick", "pile")
WINNER_FIRST, LOSER_FIRST, A_FIRST, HIGH_FIRST, LOW_FIRST, MIXED, PILE = range(7)
WAR_ORDERS = ("pairs", "stacks", "top-down")
PAIRS, STACKS, TOP_DOWN = range(3)
SHORTS = ("lose", "draw", "fewer", "both-fewer", "last-card")
LOSE, CALL_A_DRAW, FEWER, BOTH_FEWER, LAST_CARD = range(5)
DEALING, PLAY = range(2)

LANE = 1536
REWIND = LANE - 512  # Leaves room for a whole pack to be laid and then picked up in one turn.
NEVER = 1 << 62
DEPTHS = 4  # Wars are counted as single, double, triple and deeper.
FIRST_CHECKPOINT = 1024  # Most games end before this turn and pay nothing for cycle detection.
FRACTION = (1 << 56) - 1

STATE = np.dtype(
    [
        *[(name, "i8") for name in ("outcome", "turns", "wars", "deepest_war", "advantage")],
        *[(name, "i8") for name in ("head", "rewound", "first_pass", "coins")],
        *[(name, "u8") for name in ("sfc_a", "sfc_b", "sfc_c", "sfc_count")],
        ("tail", "i8", 2),
        ("pile", "i8", 2),
        ("by_depth", "i8", DEPTHS),
        ("cards", "u1", 2 * LANE),
    ],
    align=True,
)
WORKING_GAMES = 4  # The game in play, and three copies for proving cycles.

# What a plain trick does, at index 2 * (256 * A's card + B's card) + coin. `cards` holds the card that
# goes under first in its low byte. Looking it up keeps every rule, and every branch, out of the hot loop.
TRICK = np.dtype([("cards", "u2"), ("a_gains", "u2")], align=True)

ROW = np.dtype(
    [
        *[(name, "i4") for name in ("outcome", "turns", "cards_laid", "wars", "deepest_war")],
        *[(name, "i4") for name in ("scaled_weight", "winner_weight", "advantage", "aces")],
        *[(name, "i4") for name in ("first_out", "cut_short")],
        ("by_depth", "i4", DEPTHS),
    ],
    align=True,
)

Game = Any  # One STATE record.
Records = NDArray[np.void]
Cards = NDArray[np.uint8]
Integers = NDArray[np.int64]
Function = TypeVar("Function", bound=Callable[..., Any])
signed: Callable[[Any], int] = cast(Any, np.int64)
unsigned: Callable[[Any], int] = cast(Any, np.uint64)


class Setup(NamedTuple):
    """The rules as numbers, so that one compilation serves every variant."""

    face_down: int
    a_order: int
    b_order: int
    war_order: int
    short: int
    highest: int
    turn_limit: int
    max_turns: int
    can_cycle: bool


def _compiled(function: Function, **options: bool) -> Function:
    # With no allocation there is no need for reference counts (_nrt), which cost more than a turn does.
    jit = numba.njit(_nrt=False, error_model="numpy", no_rewrites=True, no_cfunc_wrapper=True, **options)
    return cast(Function, jit(function))


def _entry(function: Function) -> Function:
    """A function that Python calls. It is kept on disk, unless no folder is writable."""
    try:
        return _compiled(function, nogil=True, cache=True)
    except RuntimeError:
        return _compiled(function, nogil=True)


def _called(function: Function) -> Function:
    return _compiled(function, no_cpython_wrapper=True)


def _inlined(function: Function) -> Function:
    return _compiled(function, no_cpython_wrapper=True, forceinline=True)


@_inlined
def _at(player: int, position: int) -> int:
    """Where a card lies in `game.cards`. Unsigned, so that Numba need not allow for negative indices."""
    return unsigned(player * LANE + position)


# Chance: the twin of chance.py.


@_inlined
def _word(game: Game) -> int:
    a, b, c = game.sfc_a, game.sfc_b, game.sfc_c
    word: int = a + b + game.sfc_count
    game.sfc_count += unsigned(1)
    game.sfc_a = b ^ (b >> unsigned(11))
    game.sfc_b = c + (c << unsigned(3))
    game.sfc_c = ((c << unsigned(24)) | (c >> unsigned(40))) + word
    return word


@_called
def _seed(game: Game, seed: int, number: int, stream: int) -> None:
    game.sfc_a, game.sfc_b, game.sfc_c, game.sfc_count = seed, number, stream, 1
    game.coins = 1
    for _ in range(18):
        _word(game)


@_inlined
def _shuffle(game: Game, start: int, size: int) -> None:
    """Shuffle `size` cards of `game.cards` from `start`."""
    cards, done = game.cards, 1
    while done < size:
        fraction, outcomes = _word(game) >> unsigned(8), unsigned(1)
        for _ in range(7):
            last = unsigned(start + done)
            done += 1
            fraction *= unsigned(done)
            outcomes *= unsigned(done)
            pick = unsigned(start) + (fraction >> unsigned(56))
            cards[last], cards[pick] = cards[pick], cards[last]
            fraction &= unsigned(FRACTION)
            if done == size:
                break
        if fraction < outcomes and fraction < unsigned(FRACTION + 1) % outcomes:
            done = 1


# One turn.


@_inlined
def _showing(game: Game, a_position: int, b_position: int) -> int:
    """A's card and B's card as one number: 256 * A's + B's."""
    return signed(game.cards[unsigned(a_position)]) * 256 + signed(game.cards[unsigned(LANE + b_position)])


@_inlined
def _play_tricks(game: Game, tricks: Records, stop: int, watched: int) -> None:
    """Play plain tricks until `head` is at `stop`, a hand is empty, or a tie or the `watched` pair shows."""
    cards, head, coins = game.cards, game.head, game.coins
    a_tail, b_tail = game.tail[A], game.tail[B]
    showing = _showing(game, head, head)
    while True:
        if coins == 1:
            coins = signed(_word(game) >> unsigned(2)) | NEVER
        trick = tricks[unsigned(2 * showing + (coins & 1))]
        coins >>= 1
        # The trick goes under both hands, but only the winner's tail moves past it.
        pair, a_gains = trick.cards, signed(trick.a_gains)
        cards[unsigned(a_tail)], cards[unsigned(a_tail + 1)] = pair, pair >> 8
        cards[unsigned(LANE + b_tail)], cards[unsigned(LANE + b_tail + 1)] = pair, pair >> 8
        a_tail += a_gains
        b_tail += 2 - a_gains
        head += 1
        showing = _showing(game, head, head)
        if showing >> 8 == showing & 255 or showing == watched or head in (stop, a_tail, b_tail):
            break
    if head <= game.first_pass:
        game.advantage += (a_tail - game.tail[A] - (b_tail - game.tail[B])) >> 1
    game.turns += head - game.head
    game.head, game.coins, game.tail[A], game.tail[B] = head, coins, a_tail, b_tail


@_called
def _shuffle_pile(game: Game, player: int) -> None:
    start, tail = game.pile[player], game.tail[player]
    _shuffle(game, player * LANE + start, tail - start)
    game.pile[player] = tail


@_inlined
def _face_down(game: Game, setup: Setup, tied: int) -> int:
    if setup.face_down == RANK:
        return min(tied, 10) if tied <= 13 else 11
    while setup.face_down == RANDOM:
        count = signed(_word(game) >> unsigned(62))
        if count:
            return count
    return setup.face_down


@_inlined
def _ahead(a_holds: int, b_holds: int) -> int:
    return DRAW if a_holds == b_holds else signed(a_holds < b_holds)


@_inlined
def _pick_up(game: Game, setup: Setup, winner: int, start: int, a_laid: int, b_laid: int) -> None:
    """Put a war's cards, which still lie from `start` in both lanes, under the winner's hand."""
    cards, size, under = game.cards, a_laid + b_laid, winner * LANE + game.tail[winner]
    game.tail[winner] += size
    order = setup.b_order if winner else setup.a_order
    war_order = setup.war_order if order <= A_FIRST else PAIRS
    first = winner if order == WINNER_FIRST else 1 - winner if order == LOSER_FIRST else A
    if war_order == PAIRS and a_laid == b_laid:  # Nearly every war, so it has a loop with no branches.
        for i in range(a_laid):
            cards[unsigned(under + 2 * i)] = cards[_at(first, start + i)]
            cards[unsigned(under + 2 * i + 1)] = cards[_at(1 - first, start + i)]
    else:
        longest, place = max(a_laid, b_laid), under
        for step in range(2 * longest):
            second, i = (
                (signed(step >= longest), step % longest) if war_order == STACKS else (step & 1, step >> 1)
            )
            i = longest - 1 - i if war_order == TOP_DOWN else i
            if i < (b_laid if first ^ second else a_laid):
                cards[unsigned(place)] = cards[_at(first ^ second, start + i)]
                place += 1
    if order == MIXED:
        _shuffle(game, under, size)
    elif HIGH_FIRST <= order <= LOW_FIRST:
        for end in range(under + 1, under + size):
            card, place = cards[unsigned(end)], end
            flip = 255 if order == HIGH_FIRST else 0
            while place > under and cards[unsigned(place - 1)] ^ flip > card ^ flip:
                cards[unsigned(place)] = cards[unsigned(place - 1)]
                place -= 1
            cards[unsigned(place)] = card


@_inlined
def _play_war(game: Game, setup: Setup, tricks: Records) -> None:
    """Play a turn that opens with a tie. `a_next` and `b_next` are where each player's next card lies."""
    start = game.head
    a_next = b_next = start + 1
    showing, depth = _showing(game, start, start), 0
    while showing >> 8 == showing & 255:
        depth += 1
        a_lays = b_lays = _face_down(game, setup, showing & 255) + 1
        a_left, b_left = game.tail[A] - a_next, game.tail[B] - b_next
        fewest = min(a_left, b_left)
        if fewest < a_lays:
            fights_on = fewest > 0 or (setup.short == LAST_CARD and a_left != b_left)
            if setup.short <= CALL_A_DRAW or not fights_on:
                game.outcome = DRAW if setup.short == CALL_A_DRAW else _ahead(a_left, b_left)
                a_next, b_next = a_next + fewest, b_next + fewest
                break
            most = fewest if setup.short == BOTH_FEWER else a_lays
            a_lays, b_lays = min(most, a_left), min(most, b_left)
        a_next += a_lays
        b_next += b_lays
        if a_next > game.pile[A]:
            _shuffle_pile(game, signed(A))
        if b_next > game.pile[B]:
            _shuffle_pile(game, signed(B))
        showing = _showing(game, a_next - 1, b_next - 1)

    game.head = head = max(a_next, b_next)
    game.turns += 1
    game.wars += depth
    game.deepest_war = max(game.deepest_war, depth)
    game.by_depth[unsigned(min(depth, DEPTHS) - 1)] += 1
    if game.outcome == PLAYING:
        if a_next != b_next:  # The player who laid fewer has nothing left, and catches up with the head.
            short = signed(b_next < a_next)
            game.tail[short], game.pile[short] = head, max(game.pile[short], head)
        winner = signed(tricks[unsigned(2 * showing)].a_gains == 0)
        _pick_up(game, setup, winner, start, a_next - start, b_next - start)
        if head <= game.first_pass:
            game.advantage += 1 - 2 * winner


# One game.


@_called
def _rewind(game: Game) -> None:
    """Slide both hands back to the start of their lanes."""
    head = game.head
    for player in range(2):
        game.tail[player] -= head
        game.pile[player] -= head
        for i in range(game.tail[player]):
            game.cards[_at(player, i)] = game.cards[_at(player, head + i)]
    game.rewound += head
    game.head = game.first_pass = 0


@_called
def _same_hands(game: Game, other: Game) -> bool:
    for player in range(2):
        holds = game.tail[player] - game.head
        if holds != other.tail[player] - other.head:
            return False
        for i in range(holds):
            if game.cards[_at(player, game.head + i)] != other.cards[_at(player, other.head + i)]:
                return False
    return True


@_called
def _advance(game: Game, setup: Setup, tricks: Records, until: int, earlier: Game) -> None:
    """Play on to the end or to turn `until`. Stop as ENDLESS if the hands of an `earlier` game return.

    Only a game marked ENDLESS is watched for. To watch for nothing, pass the game itself.
    """
    watched = _showing(earlier, earlier.head, earlier.head) if earlier.outcome == ENDLESS else -1
    while game.outcome == PLAYING and game.turns < until:
        if game.head >= REWIND:
            _rewind(game)
        if game.head == game.pile[A]:
            _shuffle_pile(game, signed(A))
        if game.head == game.pile[B]:
            _shuffle_pile(game, signed(B))
        head = game.head
        if game.cards[unsigned(head)] == game.cards[unsigned(LANE + head)]:
            _play_war(game, setup, tricks)
        else:
            milestone = game.first_pass if head < game.first_pass else REWIND
            stop = min(min(milestone, head + until - game.turns), min(game.pile[A], game.pile[B]))
            _play_tricks(game, tricks, stop, watched)
        if game.outcome == PLAYING:
            if game.head == game.tail[A] or game.head == game.tail[B]:
                game.outcome = signed(game.head == game.tail[A])
            elif watched >= 0 and _same_hands(game, earlier):
                game.outcome = ENDLESS


@_inlined
def _start(game: Game, setup: Setup, deal: Cards, a_size: int) -> None:
    game.outcome, game.first_pass = PLAYING, min(a_size, len(deal) - a_size)
    game.head = game.rewound = game.turns = game.wars = game.deepest_war = game.advantage = 0
    game.tail[A], game.tail[B] = a_size, len(deal) - a_size
    for player in range(2):
        game.pile[player] = game.tail[player] if setup.a_order == PILE else NEVER
        for i in range(game.tail[player]):
            game.cards[_at(player, i)] = deal[unsigned(player * a_size + i)]
    for depth in range(DEPTHS):
        game.by_depth[depth] = 0


@_entry
def play(
    setup: Setup,
    tricks: Records,
    deals: Cards,
    a_size: int,
    seed: int,
    first: int,
    budget: int,
    games: Records,
    rows: Records,
) -> int:
    """Play `deals` (A's cards, then B's) as games `first` onwards, and fill a row for each.

    Stops early once about `budget` cards have been laid, and returns the number of games played.
    """
    game, trailer, checkpoint = games[0], games[1], games[2]
    for n in range(len(deals)):
        row, deal = rows[n], deals[n]
        _start(game, setup, deal, a_size)
        _seed(game, seed, first + n, signed(PLAY))
        last_turn = setup.turn_limit or setup.max_turns
        _advance(
            game, setup, tricks, min(last_turn, FIRST_CHECKPOINT) if setup.can_cycle else last_turn, game
        )

        # Brent's method: at each doubling of the turn count, note the hands and watch for their return.
        while game.outcome == PLAYING and game.turns < last_turn:
            games[2] = game
            checkpoint.outcome = ENDLESS
            _advance(game, setup, tricks, min(2 * game.turns, last_turn), checkpoint)
        budget -= game.rewound + game.head

        # An endless game is measured up to its first repeat. Play it again, a period ahead of a trailer.
        if game.outcome == ENDLESS:
            period, stride = game.turns - checkpoint.turns, 256
            _start(game, setup, deal, a_size)
            games[1] = game
            _advance(game, setup, tricks, period, game)
            while not _same_hands(game, trailer):
                games[2], games[3] = game, trailer
                _advance(game, setup, tricks, game.turns + stride, game)
                _advance(trailer, setup, tricks, trailer.turns + stride, trailer)
                if stride > 1 and _same_hands(game, trailer):
                    games[0], games[1], stride = games[2], games[3], stride >> 4
            game.outcome = ENDLESS
            budget -= 2 * (game.rewound + game.head)
        elif game.outcome == PLAYING:
            game.outcome = _ahead(game.tail[A], game.tail[B]) if setup.turn_limit else UNFINISHED

        row.outcome, row.turns, row.cards_laid = game.outcome, game.turns, game.rewound + game.head
        row.wars, row.deepest_war, row.advantage = game.wars, game.deepest_war, game.advantage
        row.cut_short = game.tail[A] + game.tail[B] - 2 * game.head < len(deal)  # A pot was left lying.
        for depth in range(DEPTHS):
            row.by_depth[depth] = game.by_depth[depth]
        double_weight = aces = 0
        for i in range(a_size):
            double_weight += deal[unsigned(i)]
            aces += deal[unsigned(i)] == setup.highest
        for i in range(a_size, len(deal)):
            double_weight -= deal[unsigned(i)]
        row.scaled_weight, row.aces, row.first_out = double_weight, aces, row.cards_laid
        row.winner_weight = double_weight * (1 - 2 * game.outcome) if game.outcome < DRAW else 0
        if budget <= 0:
            return n + 1
    return len(deals)


# Dealing.


@_entry
def deal_shuffled(
    cards: Cards, spans: Integers, places: Integers, seed: int, first: int, games: Records, deals: Cards
) -> None:
    """For each deal, shuffle each (start, size) span of `cards`, then put card i at `places[i]`."""
    game = games[0]
    for n in range(len(deals)):
        _seed(game, seed, first + n, signed(DEALING))
        for i in range(len(cards)):
            game.cards[unsigned(i)] = cards[unsigned(i)]
        for span in range(len(spans)):
            _shuffle(game, spans[span, 0], spans[span, 1])
        for i in range(len(cards)):
            deals[n, unsigned(places[unsigned(i)])] = game.cards[unsigned(i)]


@_entry
def deal_in_order(order: Cards, places: Integers, deals: Cards) -> None:
    """Deal `order` and those that follow it in the dictionary, putting card i at `places[i]`."""
    last = len(order) - 1
    for n in range(len(deals)):
        for i in range(len(order)):
            deals[n, unsigned(places[unsigned(i)])] = order[unsigned(i)]
        # Narayana's step: raise the last card that has a higher one after it, and sort those after it.
        raised, higher = last - 1, last
        while raised >= 0 and order[raised] >= order[raised + 1]:
            raised -= 1
        if raised < 0:
            return
        while order[higher] <= order[raised]:
            higher -= 1
        order[raised], order[higher] = order[higher], order[raised]
        for i in range((last - raised) // 2):
            order[raised + 1 + i], order[last - i] = order[last - i], order[raised + 1 + i]


class Ways(NamedTuple):
    """In how many ways k cards from the pack's first r values score s, as `counting.py` lays it out.

    That number is `counts[offsets[r, k] + s]` for s from `least[r, k]` to `most[r, k]`, and 0 elsewhere.
    """

    values: Integers
    copies: Integers
    scores: Integers
    binomials: NDArray[np.float64]
    offsets: Integers
    least: Integers
    most: Integers
    counts: NDArray[np.float64]


@_entry
def deal_scored(
    ways: Ways, targets: Integers, a_size: int, seed: int, first: int, games: Records, deals: Cards
) -> None:
    """Deal uniformly from the deals in which A's cards score a target. Games take the targets in turn."""
    game, size = games[0], deals.shape[1]
    for n in range(len(deals)):
        _seed(game, seed, first + n, signed(DEALING))
        score, a_needs, b_place = targets[(first + n - 1) % len(targets)], a_size, a_size
        for r in range(len(ways.values) - 1, -1, -1):
            # A takes so many of this value in proportion to the ways in which the hand can be finished.
            total = ways.counts[ways.offsets[r + 1, a_needs] + score]
            lot, takes = total * (_word(game) >> unsigned(11)) / 2.0**53, 0
            for count in range(min(ways.copies[r], a_needs) + 1):
                k, s = a_needs - count, score - count * ways.scores[r]
                if ways.least[r, k] <= s <= ways.most[r, k] and ways.counts[ways.offsets[r, k] + s] > 0:
                    takes = count
                    lot -= ways.binomials[r, count] * ways.counts[ways.offsets[r, k] + s]
                    if lot < 0:
                        break
            score -= takes * ways.scores[r]
            for copy in range(ways.copies[r]):
                if copy < takes:
                    a_needs -= 1
                    game.cards[a_needs] = ways.values[r]
                else:
                    game.cards[b_place] = ways.values[r]
                    b_place += 1
        _shuffle(game, signed(0), a_size)
        _shuffle(game, a_size, size - a_size)
        for i in range(size):
            deals[n, i] = game.cards[i]
