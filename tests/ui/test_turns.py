import threading

import pytest

from war.ui import live, pages, turns
from war.ui.protocol import Request
from war.ui.replay.recordings import RECORDINGS
from war.ui.settings import Visitor

LONG = Request("explore", "games=10M&seed=404&ranks=40")


def is_held():
    return turns.TURN._holder is not None


@pytest.fixture
def visitor():
    yield Visitor("taking turns")
    live.SCHEDULER.leave("taking turns")


def test_the_turn_goes_to_the_longest_waiting_and_the_freshest_by_turns():
    polls = {"first": 0, "old": 9, "older edit": 0, "watching": 3, "newer edit": 0, "last": 1}
    turn, tickets, order = turns.Turn(), {name: threading.Event() for name in polls}, []
    for name, ticket in tickets.items():
        turn.take(ticket, polls[name], patience=0)
    while tickets:
        (name,) = (name for name, ticket in tickets.items() if ticket.is_set())
        order.append(name)
        turn.give_up(tickets.pop(name))
    assert order == ["first", "old", "newer edit", "older edit", "last", "watching"]


def test_a_drawing_can_give_up_the_turn_and_get_it_back_and_a_fault_frees_it():
    held = []

    def draw():
        with turns.taking_turns(Visitor(), 0) as visitor:
            for step in (lambda: None, visitor.give_way, visitor.step_aside, visitor.give_way):
                step()
                held.append(is_held())
            raise ArithmeticError

    with pytest.raises(ArithmeticError):
        draw()
    assert [*held, is_held()] == [True, True, False, True, False]


@pytest.mark.parametrize("page", pages.PAGES)
def test_no_page_holds_the_turn_while_it_waits_for_games(monkeypatch, visitor, page):
    held, watch, play = [], live.SCHEDULER.watch, RECORDINGS.play
    monkeypatch.setattr(live.SCHEDULER, "watch", lambda *a, **k: held.append(is_held()) or watch(*a, **k))
    monkeypatch.setattr(RECORDINGS, "play", lambda *a, **k: held.append(is_held()) or play(*a, **k))
    pages.draw(Request(page, "games=1000"), visitor)
    assert set(held) == {False}


def test_a_long_run_that_cannot_get_the_turn_back_shows_only_its_progress(monkeypatch, visitor):
    while "lead" not in pages.draw(LONG, visitor).reply["parts"]:
        pass
    other, watch = threading.Event(), live.SCHEDULER.watch
    monkeypatch.setattr(turns, "PATIENCE", 0)
    monkeypatch.setattr(
        live.SCHEDULER, "watch", lambda *a, **k: (turns.TURN.take(other, 0, 0), watch(*a, **k))[1]
    )
    reply = pages.draw(LONG, visitor).reply
    turns.TURN.give_up(other)
    assert (reply["running"], "lead" in reply["parts"]) == (True, False)
    assert " of 10,000,000 games" in reply["parts"]["ask"]
