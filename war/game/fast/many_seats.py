"""The compiled engine for three to six players. When two are left it hands the game to `two_seats.py`.

Each seat has a lane of `table.cards`, and its `head`, `pile` and `tail` are places in that whole array.
A set of seats is a number with bit s set for seat s.
"""

import numpy as np

from war.game.fast import two_seats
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
    EVERYONE,
    FIRST_OUT,
    LAST_CARD,
    LOSER_FIRST,
    NEVER,
    ONE_PASS,
    PAIRS,
    PILE,
    PLAY,
    PLAYING,
    SEATS,
    STACKS,
    TOP_DOWN,
    UNFINISHED,
    WINNER_FIRST,
    A,
    B,
    Cards,
    Game,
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

LANE = 768
REWIND = LANE - 512  # Leaves room for a whole pack to be laid and then picked up in one turn.
COST = 8  # A card laid here takes about as long as this many between two players.

STATE = np.dtype(
    [
        *COMMON_FIELDS,
        *[(name, "i8") for name in ("players", "left", "cards_laid", "rewound", "first_out")],
        *[
            (name, "i8", SEATS)
            for name in ("seats", "stack", "head", "pile", "tail", "turns_won", "wars_won")
        ],
        ("cards", "u1", SEATS * LANE),
    ],
    align=True,
)
WORKING_TABLES = 2  # The table in play, and a copy for proving cycles.


# Seats.


@inlined
def _among(seats: int, seat: int) -> bool:
    return seats >> seat & 1 == 1


@inlined
def _several(seats: int) -> bool:
    return seats & (seats - 1) != 0


@called
def _first(seats: int) -> int:
    seat = signed(0)
    while not _among(seats, seat):
        seat += 1
    return seat


@inlined
def _holds(table: Game, seat: int) -> int:
    return signed(table.tail[unsigned(seat)] - table.head[unsigned(seat)])


@inlined
def _showing(table: Game, setup: Setup, seat: int) -> int:
    return score(table, setup, table.stack[unsigned(seat)], table.head[unsigned(seat)])


@called
def _holding(table: Game, seats: int, fewest: int) -> int:
    """Those of the `seats` who hold at least so many cards."""
    found = 0
    for seat in range(table.players):
        found |= (_holds(table, seat) >= fewest) << seat
    return found & seats


@called
def _holding_most(table: Game, seats: int) -> int:
    most = 0
    for seat in range(table.players):
        most = max(most, _holds(table, seat) * _among(seats, seat))
    return _holding(table, seats, most)


@called
def _best(table: Game, setup: Setup, seats: int) -> int:
    """Those of the `seats` who show the best card or score."""
    top, best, lowest = -1, 0, 0
    for seat in range(table.players):
        if _among(seats, seat):
            card = _showing(table, setup, seat)
            best = best * (card <= top) | (card >= top) << seat
            top = max(top, card)
            lowest |= (card == setup.lowest) << seat
    return lowest if setup.low_beats_high and top == setup.highest and lowest else best


# One turn.


@called
def _shuffle_pile(table: Game, seat: int) -> None:
    shuffle(table, table.pile[seat], table.tail[seat] - table.pile[seat])
    table.pile[seat] = table.tail[seat]


@called
def _lay(table: Game, fighting: int, count: int, dropping: int) -> int:
    """Those `fighting` lay up to `count` cards, and those `dropping` all. Returns the most that one laid."""
    most = 0
    for seat in range(table.players):
        if _among(fighting | dropping, seat):
            laid = min(count, _holds(table, seat)) if _among(fighting, seat) else _holds(table, seat)
            table.head[seat] += laid
            if table.head[seat] > table.pile[seat]:
                _shuffle_pile(table, seat)
            most = max(most, laid)
    return most


@called
def _pick_up(table: Game, setup: Setup, winner: int, layers: int) -> None:
    """Put the stacks, which lie from `stack` to `head` in each lane, under the winner's hand."""
    order = setup.others_order if winner else setup.a_order
    war_order = setup.war_order if order <= A_FIRST else PAIRS
    first = winner if order == WINNER_FIRST else winner + 1 if order == LOSER_FIRST else A
    cards, players, under = table.cards, table.players, table.tail[winner]
    place, by_seat = under, war_order == STACKS
    for outer in range(players if by_seat else layers):
        for inner in range(layers if by_seat else players):
            seat, layer = (first + outer, inner) if by_seat else (first + inner, outer)
            seat -= players * (seat >= players)
            card = table.stack[unsigned(seat)] + (layers - 1 - layer if war_order == TOP_DOWN else layer)
            cards[unsigned(place)] = cards[unsigned(card)]
            place += card < table.head[unsigned(seat)]  # A card that was never laid is written over.
    table.tail[winner] = place
    arrange(table, order, under, place - under)


@called
def _play_turn(table: Game, setup: Setup) -> None:
    """Play any turn, wars and all."""
    for seat in range(table.players):
        table.stack[seat] = table.head[seat]
    still_in = _holding(table, signed(-1), signed(1))
    laid = _lay(table, still_in, setup.cards_up, signed(0))
    best, depth = _best(table, setup, still_in), 0
    fought = counts = True  # Whether the last war, and every war, could be fought.
    while _several(best):
        depth += 1
        if setup.ties == ASIDE:
            best = signed(0)
            break
        needed = face_down(table, setup, _showing(table, setup, _first(best))) + setup.cards_up
        fighters = still_in if setup.war_among == EVERYONE else best
        if setup.short != LAST_CARD:
            able = _holding(table, fighters, needed if setup.short <= CALL_A_DRAW else 1)
        elif _holding(table, best, signed(1)):
            able = fighters
        else:
            fighters, able = best, signed(0)
        fought = _several(able)
        counts &= fought
        if not fought:
            able, needed = _holding_most(table, fighters), signed(0)
            able *= not _several(able)
        while setup.short == BOTH_FEWER and _holding(table, able, needed) != able:
            needed -= 1
        laid += _lay(table, able, needed, fighters & ~able)
        still_in &= ~fighters | able
        best = _best(table, setup, able or still_in)

    table.turns += 1
    table.cards_laid += laid
    if depth:
        count_war(table, depth)
    if best:
        winner = _first(best)
        _pick_up(table, setup, winner, laid)
        table.turns_won[winner] += counts and table.cards_laid <= table.first_pass
        if setup.war_limit and depth:
            table.wars_won[winner] += 1
            if table.wars_won[winner] == setup.war_limit:
                table.outcome = winner
    _send_away_the_empty(table)
    if table.left < 2:
        table.outcome, table.cut_short = table.seats[0] if table.left else DRAW, not fought


@inlined
def _play_trick(table: Game, setup: Setup) -> bool:
    """Play a turn in which the highest card plainly wins, as most are. Otherwise lay nothing, and say so."""
    cards, left = table.cards, table.left
    top = second = -1
    for i in range(left):
        seat = unsigned(table.seats[i])
        if table.head[seat] == table.pile[seat]:
            _shuffle_pile(table, signed(seat))
        ranked = signed(cards[unsigned(table.head[seat])]) << 3 | i
        second, top = max(second, min(top, ranked)), max(top, ranked)
    if top >> 3 == second >> 3 or (setup.low_beats_high and top >> 3 == setup.highest):
        return False

    winner = unsigned(table.seats[unsigned(top & 7)])
    order = setup.others_order if winner else setup.a_order
    first = (top & 7) + (order == LOSER_FIRST) if order <= LOSER_FIRST else 0
    under, emptied = table.tail[winner], False
    table.tail[winner] = under + left
    for i in range(left):
        seat = unsigned(table.seats[i])
        head = table.head[seat]
        cards[unsigned(under + i - first + left * (i < first))] = cards[unsigned(head)]
        table.head[seat] = head + 1
        emptied |= head + 1 == table.tail[seat]
    arrange(table, order, under, left)
    table.turns += 1
    table.cards_laid += 1
    table.turns_won[winner] += table.cards_laid <= table.first_pass
    if emptied:
        _send_away_the_empty(table)
        if table.left == 1:
            table.outcome = signed(winner)
    return True


@called
def _send_away_the_empty(table: Game) -> None:
    """List those who hold cards in `seats[:left]`."""
    table.left = 0
    for seat in range(table.players):
        table.seats[table.left] = seat
        table.left += _holds(table, seat) > 0
    if table.left < table.players and not table.first_out:
        table.first_out = table.cards_laid


# One game.


@called
def _rewind(table: Game) -> None:
    """Slide every hand back to the start of its lane."""
    for seat in range(table.players):
        shift = table.head[seat] - seat * LANE
        for place in range(table.head[seat], table.tail[seat]):
            table.cards[unsigned(place - shift)] = table.cards[unsigned(place)]
        table.head[seat] -= shift
        table.pile[seat] -= shift
        table.tail[seat] -= shift
    table.rewound = table.cards_laid


@called
def _same_position(table: Game, other: Game) -> bool:
    for seat in range(table.players):
        if _holds(table, seat) != _holds(other, seat) or table.wars_won[seat] != other.wars_won[seat]:
            return False
        for i in range(_holds(table, seat)):
            if table.cards[unsigned(table.head[seat] + i)] != other.cards[unsigned(other.head[seat] + i)]:
                return False
    return True


@called
def _advance(table: Game, setup: Setup, until: int, earlier: Game) -> None:
    """As `two_seats._advance`, but it also stops when two are left."""
    while table.outcome == PLAYING and table.turns < until and table.left > 2:
        if table.cards_laid - table.rewound >= REWIND:
            _rewind(table)
        if setup.score != CARD or not _play_trick(table, setup):
            _play_turn(table, setup)
        if table.outcome == PLAYING:
            if (
                (setup.ending == FIRST_OUT and table.first_out)
                or (setup.ending == ONE_PASS and table.cards_laid >= table.first_pass)
                or table.turns == setup.turn_limit
            ):
                ahead = _holding_most(table, signed(-1))
                table.outcome = DRAW if _several(ahead) else _first(ahead)
            elif earlier.outcome == ENDLESS and _same_position(table, earlier):
                table.outcome = ENDLESS


@called
def _start(table: Game, setup: Setup, deal: Cards, sizes: Integers) -> None:
    clear_measures(table)
    table.players = table.left = len(sizes)
    table.cards_laid = table.rewound = table.first_out = dealt = 0
    table.first_pass = NEVER
    for seat in range(len(sizes)):
        size = sizes[seat]
        table.seats[seat], table.head[seat], table.tail[seat] = seat, seat * LANE, seat * LANE + size
        table.pile[seat] = table.tail[seat] if setup.a_order == PILE else NEVER
        table.turns_won[seat] = table.wars_won[seat] = 0
        table.first_pass = min(table.first_pass, size)
        for i in range(size):
            table.cards[unsigned(seat * LANE + i)] = deal[unsigned(dealt + i)]
        dealt += size


@pasted
def _play_down_to_two(tables: Records, setup: Setup, deal: Cards, sizes: Integers) -> int:
    """Play `tables[0]` to its outcome, or until two are left. Returns the cards that it took laying."""
    table, other = tables[0], tables[1]
    _advance(table, setup, min(setup.first_checkpoint, setup.last_turn), table)
    while table.outcome == PLAYING and table.turns < setup.last_turn and table.left > 2:
        tables[1] = table
        other.outcome = ENDLESS
        _advance(table, setup, min(2 * table.turns, setup.last_turn), other)
    work = signed(table.cards_laid)
    if table.outcome == ENDLESS:
        period = table.turns - other.turns
        _start(table, setup, deal, sizes)
        _start(other, setup, deal, sizes)
        _advance(table, setup, period, table)
        while not _same_position(table, other):
            _advance(table, setup, table.turns + 1, table)
            _advance(other, setup, other.turns + 1, other)
        table.outcome = ENDLESS
        work += 2 * table.cards_laid
    elif table.outcome == PLAYING and table.left > 2:
        table.outcome = UNFINISHED
    return work


@called
def _hand_over(table: Game, game: Game) -> None:
    """Set up a two-player game that goes on from this table. The earlier seat plays as A."""
    copy_measures(table, game)
    game.sfc_a, game.sfc_b, game.sfc_c = table.sfc_a, table.sfc_b, table.sfc_c
    game.sfc_count, game.coins = table.sfc_count, table.coins
    game.head, game.rewound, game.first_pass = 0, table.cards_laid, table.first_pass - table.cards_laid
    for player in range(2):
        seat = table.seats[player]
        head = table.head[seat]
        game.tail[player], game.pile[player] = table.tail[seat] - head, table.pile[seat] - head
        game.turns_won[player], game.wars_won[player] = table.turns_won[seat], table.wars_won[seat]
        for i in range(game.tail[player]):
            game.cards[unsigned(player * two_seats.LANE + i)] = table.cards[unsigned(head + i)]


@pasted
def _play_last_two(table: Game, setup: Setup, games: Records) -> int:
    """Finish the table's game, and bring its measures back. Returns the cards that it took laying."""
    game = games[0]
    _hand_over(table, game)
    period = two_seats.play_out(games, setup, None)
    work = signed(game.rewound + game.head)
    if period:
        _hand_over(table, game)
        two_seats.play_to_first_repeat(games, setup, period, None)
        work += 2 * (game.rewound + game.head)
    copy_measures(game, table)
    table.cards_laid = game.rewound + game.head
    if game.outcome < DRAW:
        table.outcome = table.seats[game.outcome]
    for player in range(2):
        table.turns_won[table.seats[player]] = game.turns_won[player]
    return work


@entry
def play(
    setup: Setup,
    setup_without_a: Setup,
    deals: Cards,
    sizes: Integers,
    seed: int,
    first: int,
    budget: int,
    tables: Records,
    games: Records,
    rows: Records,
) -> int:
    """As `two_seats.play`. A's habit of picking up leaves with A, so the last two may need another setup."""
    table = tables[0]
    for n in range(len(deals)):
        row, deal = rows[n], deals[n]
        _start(table, setup, deal, sizes)
        seed_chance(table, seed, first + n, signed(PLAY))
        budget -= COST * _play_down_to_two(tables, setup, deal, sizes)
        if table.outcome == PLAYING:
            has_a = table.seats[0] == A
            budget -= _play_last_two(table, setup if has_a else setup_without_a, games)
        copy_measures(table, row)
        row.cards_laid, row.first_out = table.cards_laid, table.first_out or table.cards_laid
        rival = 0
        for seat in range(B, len(sizes)):
            rival = max(rival, table.turns_won[seat])
        row.advantage = table.turns_won[A] - rival
        weigh(row, setup, deal, sizes)
        if budget <= 0:
            return n + 1
    return len(deals)
