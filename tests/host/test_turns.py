import pytest

from war.host import pages, turns
from war.ui import live
from war.ui.protocol import Request
from war.ui.replay.recordings import RECORDINGS
from war.ui.settings import Visitor

LONG = Request("explore", "games=10M&seed=404&ranks=40")


def queues():
    """The ones that some drawing is holding."""
    locks = turns._STARTING | {"long": turns._DRAWING_A_LONG_RUN, "turn": turns._TURN}
    return [name for name, lock in locks.items() if lock.locked()]


@pytest.fixture
def visitor():
    yield Visitor("taking turns")
    live.SCHEDULER.leave("taking turns")


def test_a_drawing_holds_one_queue_and_the_turn_at_most_and_neither_after_a_fault():
    held = []

    def draw():
        with turns.taking_turns("odds", Visitor()) as visitor:
            for step in (
                lambda: None,
                visitor.give_way,
                visitor.give_way,
                visitor.step_aside,
                visitor.give_way,
            ):
                step()
                held.append(queues())
            raise ArithmeticError

    with pytest.raises(ArithmeticError):
        draw()
    long = ["long", "turn"]
    assert [*held, queues()] == [["odds", "turn"], long, long, [], long, []]


@pytest.mark.parametrize("page", pages.PAGES)
def test_no_page_holds_a_queue_while_it_waits_for_games(monkeypatch, visitor, page):
    held, watch, play = [], live.SCHEDULER.watch, RECORDINGS.play
    monkeypatch.setattr(live.SCHEDULER, "watch", lambda *a, **k: held.append(queues()) or watch(*a, **k))
    monkeypatch.setattr(RECORDINGS, "play", lambda *a, **k: held.append(queues()) or play(*a, **k))
    pages.draw(Request(page, "games=1000"), visitor)
    assert held
    assert not any(held)


def test_a_finished_run_is_drawn_while_a_long_one_has_the_turn(visitor):
    short = Request("explore", "games=100")
    pages.draw_whole(short, visitor)
    with turns._DRAWING_A_LONG_RUN:
        assert pages.draw(short, visitor).words("war-answer")


def test_a_long_run_that_has_queued_too_long_shows_only_its_progress(monkeypatch, visitor):
    monkeypatch.setattr(turns, "PATIENCE", 600)
    while "lead" not in pages.draw(LONG, visitor).reply["parts"]:
        pass
    monkeypatch.setattr(turns, "PATIENCE", 0)
    reply = pages.draw(LONG, visitor).reply
    assert (reply["running"], "lead" in reply["parts"]) == (True, False)
    assert " of 10,000,000 games" in reply["parts"]["ask"]
