"""The compiled engine for two players. It also finishes larger games, once only two are left.

Each player's cards lie in a lane of `game.cards`. Players lay in step, so both hands start at one
shared `head`. A hand is `head..tail`, of which `pile..tail` is the side pile when there is one.
"""

import numba
import numpy as np

from war.game.fast.compiling import called, entry, inlined, pasted, signed, unsigned
from war.game.fast.kernel import (
    A_FIRST,
    ASIDE,
    BOTH_FEWER,
    CALL_A_DRAW,
    CARD,
    COMMON_FIELDS,
    DRAW,
    ENDLESS,
    LAST_CARD,
    LOSER_FIRST,
    NEVER,
    ONE_PASS,
    PAIRS,
    PILE,
    PLAY,
    PLAYING,
    STACKS,
    TOP_DOWN,
    UNFINISHED,
    WINNER_FIRST,
    A,
    B,
    Cards,
    Game,
    GameRow,
    Integers,
    Records,
    Setup,
    arrange,
    clear_measures,
    copy_measures,
    count_war,
    face_down,
    score,
    seed_chance,
    shuffle,
    weigh,
)
from war.game.fast.tricks import play_tricks
from war.game.fast.vectors import HALF, WIDTH, bit_count, first_pairs, load, store

LANE = 1536
REWIND = LANE - 512  # Leaves room for a whole pack to be laid and then picked up in one turn.

STATE = np.dtype(
    [
        *COMMON_FIELDS,
        *[(name, "i8") for name in ("head", "rewound")],
        *[(name, "i8", 2) for name in ("tail", "pile", "turns_won", "wars_won")],
        ("cards", "u1", 2 * LANE),
    ],
    align=True,
)
WORKING_GAMES = 4  # The game in play, and three copies for proving cycles.

Trail = Cards | None
"""Where to note each player's cards after each turn. With None, Numba compiles the noting away."""


@inlined
def _at(player: int, position: int) -> int:
    """Where a card lies in `game.cards`. Unsigned, so that Numba need not allow for negative indices."""
    return unsigned(player * LANE + position)


# `inlined` skips the pass that prunes a branch on None.
@numba.njit(_nrt=False, forceinline=True)  # type: ignore[untyped-decorator]
def _mark(trail: Trail, turn: int, a_holds: int, b_holds: int) -> None:
    if trail is not None:
        trail[A, unsigned(turn)], trail[B, unsigned(turn)] = a_holds, b_holds


@numba.njit(_nrt=False, forceinline=True)  # type: ignore[untyped-decorator]
def _mark_tricks(trail: Trail, turn: int, a_holds: int, b_holds: int, a_wins: int, tricks: int) -> None:
    if trail is not None:
        for trick in range(tricks):
            gain = 2 * (a_wins >> trick & 1) - 1
            a_holds, b_holds = a_holds + gain, b_holds - gain
            _mark(trail, turn + trick + 1, a_holds, b_holds)


# One turn.


@called
def _shuffle_pile(game: Game, player: int) -> None:
    start, tail = game.pile[player], game.tail[player]
    shuffle(game, player * LANE + start, tail - start)
    game.pile[player] = tail


@inlined
def _shuffle_piles(game: Game, a_next: int, b_next: int) -> None:
    """Shuffle the side pile of each player who needs it to lay their cards up to these places."""
    if a_next > game.pile[A]:
        _shuffle_pile(game, signed(A))
    if b_next > game.pile[B]:
        _shuffle_pile(game, signed(B))


@inlined
def _ahead(a_holds: int, b_holds: int) -> int:
    return DRAW if a_holds == b_holds else signed(a_holds < b_holds)


@called
def _gather(game: Game, war_order: int, first: int, start: int, a_laid: int, b_laid: int, under: int) -> None:
    longest = max(a_laid, b_laid)
    for step in range(2 * longest):
        second, i = (
            (signed(step >= longest), step % longest) if war_order == STACKS else (step & 1, step >> 1)
        )
        i = longest - 1 - i if war_order == TOP_DOWN else i
        if i < (b_laid if first ^ second else a_laid):
            game.cards[unsigned(under)] = game.cards[_at(first ^ second, start + i)]
            under += 1


@inlined
def _pick_up(game: Game, setup: Setup, winner: int, start: int, a_laid: int, b_laid: int, under: int) -> None:
    """Put a turn's cards, which still lie from `start` in both lanes, `under` the winner's hand."""
    cards, order = game.cards, setup.others_order if winner else setup.a_order
    war_order = setup.war_order if order <= A_FIRST else PAIRS
    first = winner if order == WINNER_FIRST else 1 - winner if order == LOSER_FIRST else A
    if war_order == PAIRS and a_laid == b_laid:  # Nearly always.
        for i in range(0, a_laid, HALF):
            pairs = first_pairs(load(cards, _at(first, start + i)), load(cards, _at(1 - first, start + i)))
            store(cards, under + 2 * i, pairs)
    else:
        _gather(game, war_order, first, start, a_laid, b_laid, under)
    arrange(game, order, under, a_laid + b_laid)


@inlined
def _winner(setup: Setup, a_shows: int, b_shows: int) -> int:
    low, high = min(a_shows, b_shows), max(a_shows, b_shows)
    if setup.low_beats_high and low == setup.lowest and high == setup.highest:
        return signed(a_shows > b_shows)
    return signed(a_shows < b_shows)


@inlined
def _play_usual_turns(game: Game, setup: Setup, stack: int, stop: int, watched: int, trail: Trail) -> bool:
    """Play until `head` is at `stop` or a hand is empty. Returns True if an unusual turn comes first.

    The usual turns are plain tricks, and those that are won when each player has laid a `stack` of so many
    cards. While a position is `watched` for, it returns wherever that may have come back.
    """
    head, a_tail, b_tail = game.head, game.tail[A], game.tail[B]
    turns, a_turns, unusual = game.turns, 0, False
    while head < min(stop, min(a_tail, b_tail)):
        if setup.score == CARD:
            most = min(min(stop, min(a_tail, b_tail)) - head, WIDTH)
            heads, tails = (head, LANE + head), (a_tail, LANE + b_tail)
            tricks, a_wins = play_tricks(game, setup, heads, tails, most, watched)
            _mark_tricks(trail, turns, a_tail - head, b_tail - head, a_wins, tricks)
            won = bit_count(a_wins)
            head, turns, a_turns = head + tricks, turns + tricks, a_turns + won
            a_tail, b_tail = a_tail + 2 * won, b_tail + 2 * (tricks - won)
            if watched >= 0 and tricks:
                break
            if tricks == most:
                continue
        end, a_shows, b_shows = head + stack, 0, 0
        if end <= min(stop, min(a_tail, b_tail)):
            a_shows, b_shows = score(game, setup, head, end), score(game, setup, LANE + head, LANE + end)
        if a_shows == b_shows:  # They tie, or the stack cannot be laid here.
            unusual = True
            break
        winner = _winner(setup, a_shows, b_shows)
        _pick_up(game, setup, winner, head, stack, stack, LANE + b_tail if winner else a_tail)
        head, turns, a_turns = end, turns + 1, a_turns + 1 - winner
        a_tail, b_tail = a_tail + 2 * stack * (1 - winner), b_tail + 2 * stack * winner
        _mark(trail, turns, a_tail - head, b_tail - head)
        if setup.score == CARD:
            count_war(game, signed(1))
        if watched >= 0:
            break
    if head <= game.first_pass:
        game.turns_won[A] += a_turns
        game.turns_won[B] += turns - game.turns - a_turns
    game.head, game.turns, game.tail[A], game.tail[B] = head, turns, a_tail, b_tail
    return unusual


@called
def _play_turn(game: Game, setup: Setup) -> None:
    """Play any turn but a plain trick. `a_next` and `b_next` are where each player's next card lies."""
    start, depth = game.head, 0
    a_next, b_next = min(start + setup.cards_up, game.tail[A]), min(start + setup.cards_up, game.tail[B])
    while True:
        _shuffle_piles(game, a_next, b_next)
        a_shows, b_shows = score(game, setup, start, a_next), score(game, setup, LANE + start, LANE + b_next)
        depth += a_shows == b_shows
        if a_shows != b_shows or setup.ties == ASIDE:
            break
        a_lays = b_lays = face_down(game, setup, a_shows) + setup.cards_up
        a_left, b_left = game.tail[A] - a_next, game.tail[B] - b_next
        fewest = min(a_left, b_left)
        if fewest < a_lays:
            fights_on = fewest > 0 or (setup.short == LAST_CARD and a_left != b_left)
            if setup.short <= CALL_A_DRAW or not fights_on:
                game.outcome = DRAW if setup.short == CALL_A_DRAW else _ahead(a_left, b_left)
                a_next, b_next, game.cut_short = a_next + fewest, b_next + fewest, 1
                break
            most = fewest if setup.short == BOTH_FEWER else a_lays
            a_lays, b_lays = min(most, a_left), min(most, b_left)
        a_next += a_lays
        b_next += b_lays

    game.head = head = max(a_next, b_next)
    game.turns += 1
    if depth:
        count_war(game, depth)
    if a_next != b_next:  # The player who laid fewer has nothing left, and catches up with the head.
        short = signed(b_next < a_next)
        game.tail[short], game.pile[short] = head, max(game.pile[short], head)
    if a_shows != b_shows:
        winner, a_laid, b_laid = _winner(setup, a_shows, b_shows), a_next - start, b_next - start
        _pick_up(game, setup, winner, start, a_laid, b_laid, winner * LANE + game.tail[unsigned(winner)])
        game.tail[unsigned(winner)] += a_laid + b_laid
        if head <= game.first_pass:
            game.turns_won[unsigned(winner)] += 1
        if setup.war_limit and depth:
            game.wars_won[unsigned(winner)] += 1
            if game.wars_won[unsigned(winner)] == setup.war_limit:
                game.outcome = winner


# One game.


@called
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


@called
def _same_position(game: Game, other: Game) -> bool:
    for player in range(2):
        holds = game.tail[player] - game.head
        if holds != other.tail[player] - other.head or game.wars_won[player] != other.wars_won[player]:
            return False
        for i in range(holds):
            if game.cards[_at(player, game.head + i)] != other.cards[_at(player, other.head + i)]:
                return False
    return True


@called
def _advance(game: Game, setup: Setup, until: int, earlier: Game, trail: Trail) -> None:
    """Play on to the end or to turn `until`. Stop as ENDLESS if an `earlier` game's position returns.

    Only a game marked ENDLESS is watched for. To watch for nothing, pass the game itself.
    """
    wars_are_plain = setup.face_down >= 0 and setup.ties != ASIDE and not setup.war_limit
    one_war, watched = setup.face_down + 2 if wars_are_plain else NEVER, -1
    if earlier.outcome == ENDLESS:
        a_card, b_card = earlier.cards[_at(A, earlier.head)], earlier.cards[_at(B, earlier.head)]
        watched = 256 * signed(a_card) + signed(b_card)
    while game.outcome == PLAYING and game.turns < until:
        if game.head >= REWIND:
            _rewind(game)
        head = game.head
        _shuffle_piles(game, head + setup.cards_up, head + setup.cards_up)
        milestone = game.first_pass if head < game.first_pass else REWIND
        stop = min(min(milestone, head + until - game.turns), min(game.pile[A], game.pile[B]))
        # Each call is compiled for its own case, which makes two-card games a tenth quicker.
        if setup.score == CARD:
            unusual = _play_usual_turns(game, setup, one_war, stop, watched, trail)
        else:
            unusual = _play_usual_turns(game, setup, signed(2), stop, watched, trail)
        if unusual:
            _play_turn(game, setup)
            _mark(trail, game.turns, game.tail[A] - game.head, game.tail[B] - game.head)
        if game.outcome == PLAYING:
            someone_is_out = game.head == game.tail[A] or game.head == game.tail[B]
            if someone_is_out or (setup.ending == ONE_PASS and game.head >= game.first_pass):
                game.outcome = _ahead(game.tail[A], game.tail[B])
            elif watched >= 0 and _same_position(game, earlier):
                game.outcome = ENDLESS


@pasted
def play_out(games: Records, setup: Setup, trail: Trail) -> int:
    """Play `games[0]` to its outcome. If that is ENDLESS, return the period, and otherwise 0."""
    game, checkpoint = games[0], games[2]
    until = setup.first_checkpoint
    while until < game.turns:
        until *= 2
    _advance(game, setup, min(until, setup.last_turn), game, trail)

    # Brent's method: at each doubling of the turn count, note the position and watch for its return.
    while game.outcome == PLAYING and game.turns < setup.last_turn:
        games[2] = game
        checkpoint.outcome = ENDLESS
        _advance(game, setup, min(2 * game.turns, setup.last_turn), checkpoint, trail)
    if game.outcome == PLAYING:
        game.outcome = _ahead(game.tail[A], game.tail[B]) if setup.turn_limit else UNFINISHED
    return signed(game.turns - checkpoint.turns) if game.outcome == ENDLESS else 0


@pasted
def play_to_first_repeat(games: Records, setup: Setup, period: int, trail: Trail) -> None:
    """An endless game is measured up to its first repeat: play it again, a period ahead of a trailer."""
    game, trailer = games[0], games[1]
    stride = 256 if setup.first_checkpoint > 256 else 16 if setup.first_checkpoint > 64 else 1
    games[1] = game
    _advance(game, setup, game.turns + period, game, trail)
    while not _same_position(game, trailer):
        if stride > 1:
            games[2], games[3] = game, trailer
        _advance(game, setup, game.turns + stride, game, trail)
        _advance(trailer, setup, trailer.turns + stride, trailer, trail)
        if stride > 1 and _same_position(game, trailer):
            games[0], games[1], stride = games[2], games[3], stride >> 4
    game.outcome = ENDLESS


@inlined
def _start(game: Game, setup: Setup, deal: Cards, sizes: Integers) -> None:
    clear_measures(game)
    a_size, b_size = sizes[A], sizes[B]
    game.head, game.rewound, game.first_pass = 0, 0, min(a_size, b_size)
    game.tail[A], game.tail[B] = a_size, b_size
    for player in range(2):
        game.turns_won[player] = game.wars_won[player] = 0
        game.pile[player] = game.tail[player] if setup.a_order == PILE else NEVER
        for i in range(game.tail[player]):
            game.cards[_at(player, i)] = deal[unsigned(player * a_size + i)]


@pasted
def play_game(
    setup: Setup,
    deal: Cards,
    sizes: Integers,
    seed: int,
    number: int,
    games: Records,
    row: GameRow,
    trail: Trail,
) -> int:
    """Play one deal and fill its row. Returns the cards laid, those that proved a loop included."""
    game = games[0]
    _start(game, setup, deal, sizes)
    seed_chance(game, seed, number, signed(PLAY))
    period = play_out(games, setup, trail)
    work = signed(game.rewound + game.head)
    if period:
        _start(game, setup, deal, sizes)
        play_to_first_repeat(games, setup, period, trail)
        work += 2 * (game.rewound + game.head)
    copy_measures(game, row)
    row.cards_laid = row.first_out = game.rewound + game.head
    row.advantage = game.turns_won[A] - game.turns_won[B]
    weigh(row, setup, deal, sizes)
    return work


@entry
def play(
    setup: Setup,
    deals: Cards,
    sizes: Integers,
    seed: int,
    first: int,
    budget: int,
    games: Records,
    rows: Records,
) -> int:
    """Play `deals` as games `first` onwards, and fill a row for each.

    Stops early once about `budget` cards have been laid, and returns the number of games played.
    """
    for n in range(len(deals)):
        budget -= play_game(setup, deals[n], sizes, seed, first + n, games, rows[n], None)
        if budget <= 0:
            return n + 1
    return len(deals)
