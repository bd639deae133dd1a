"""Long games: played in slices, in turn, within a bound on memory, and only while someone waits."""

import io
import itertools

import pytest

from tests.pages import Page, Shown, first_reply, settings_of
from tests.ui.replay.test_page import at, table
from war.deals import log
from war.game.engine import deal_game
from war.game.recording import BOOKMARK_EVERY, Game
from war.game.rules import Rules
from war.ui.replay import recordings, sections, viewing
from war.ui.replay.recordings import Recordings

pytestmark = pytest.mark.usefixtures("no_chances_but_the_deals")

MILLION = "/replay?ranks=50&suits=1&shuffle=never&pickup=a-first&turn_limit=1000000&games=1"


def long_game(number=1, turns=6_000):
    rules = Rules(ranks=50, suits=1, shuffle="never", pickup="a-first", turn_limit=turns)
    return Game(deal_game(rules, 1, number), rules, 1, number)


@pytest.fixture
def kept(monkeypatch):
    """Recordings whose clock gives each request one slice."""
    kept = Recordings(clock=itertools.count().__next__)
    for module in (viewing, sections):
        monkeypatch.setattr(module, "RECORDINGS", kept)
    return kept


def first_drawing(link):
    data = first_reply(link)
    return Shown("".join(data["parts"].values())), data["running"]


def test_a_million_turn_game_shows_its_first_turns_after_one_slice(kept):
    page, running = first_drawing(f"{MILLION}&reveal=true")
    assert (running, len(table(page)["window"]), table(page)["end"]) == (True, 200, None)
    assert page.answer == "Game 1. This is a long game. Playing it through…"
    assert page.texts(".war-running") == ["Playing it through: 1,024 turns so far"]


def test_a_game_whose_ending_is_not_asked_for_is_played_only_a_little_ahead(kept):
    assert table(first_drawing(f"{MILLION}&turn=1300")[0])["window"] == []
    page = Page(f"{MILLION}&turn=1300")
    assert at(page, 1300)["lines"][0].startswith("Turn 1300:")
    (recording,) = kept.cache.values()
    assert recording.turns < 10_000
    assert "The log follows once the ending is shown." in page.text


@pytest.mark.slow
def test_a_loop_is_known_by_the_time_that_the_table_reaches_its_repeat(kept):
    page = Page("/replay?example=spivey&turn=31920")
    assert page.answer == "This game never ends: from the very start the hands repeat every 31,920 turns."


@pytest.mark.slow
def test_long_games_take_turns_and_all_finish_in_a_cache_that_holds_few(monkeypatch):
    monkeypatch.setattr(recordings, "LONG_BYTES", 20_000)
    now = [0.0]
    kept = Recordings(250_000, clock=lambda: now[0])
    waiting, finished = [long_game(number) for number in range(1, 6)], []
    for _ in range(30):
        now[0] += 0.1
        played = {game: kept.play(game, viewing.WHOLE_GAME, 0) for game in waiting}
        assert (
            sum(2 * BOOKMARK_EVERY < now.turns < 6_000 for now in played.values()) <= recordings.LONG_AT_ONCE
        )
        assert sum(recording.nbytes for recording in kept.cache.values()) <= 250_000
        finished += [game.number for game in waiting if played[game].ending]
        waiting = [game for game in waiting if game.number not in finished]
    assert finished == [1, 2, 3, 4, 5]
    assert len(kept.cache) < 5


def test_a_visitor_who_leaves_gives_up_their_place(monkeypatch):
    monkeypatch.setattr(recordings, "LONG_BYTES", 0)
    now = [0.0]
    kept = Recordings(clock=lambda: now[0])
    assert [kept.play(long_game(n), 5_000, 0).queued for n in (1, 2, 3)] == [False, False, True]
    now[0] += recordings.PLACE_KEPT + 1
    assert not kept.play(long_game(3), 5_000, 0).queued


@pytest.mark.parametrize("cached", [True, False])
def test_a_log_stops_being_built_when_its_tab_closes(kept, cached):
    game, looks, lines = long_game(), itertools.count(), []
    if cached:
        kept.play(game, viewing.WHOLE_GAME, 100)

    def write(recording, file):
        file.writelines(lines.append(line) or line for line in log.text_lines(recording))

    class Leaving(io.BytesIO):
        def write(self, data):
            if next(looks) >= 4:
                raise ConnectionAbortedError
            return super().write(data)

    with pytest.raises(ConnectionAbortedError):
        sections.write_log(game, write, Leaving())
    assert len(lines) < (1_000 if cached else 1)


def test_an_ordinary_game_is_done_in_one_request():
    game = Game(deal_game(Rules(), 1, 284), Rules(), 1, 284)
    seen = viewing.view(settings_of("/replay"), game)
    assert (seen.running, seen.last_turn, seen.told) == (False, 245, None)
