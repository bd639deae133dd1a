import threading
import time
from functools import partial

import pytest

from war.ui import live, pages, turns
from war.ui.protocol import Request
from war.ui.settings import Visitor

LONG = Request("explore", "games=10M&seed=404&ranks=40")


def is_held():
    return turns.TURN._holder is not None


@pytest.fixture
def visitor():
    yield Visitor("taking turns")
    live.SCHEDULER.leave("taking turns")


def queued(turn, *works):
    """Run each on a thread of its own, once they are all waiting for the turn, in this order."""
    threads = [threading.Thread(target=work) for work in works]
    with turn.taken(()):
        for waiting, thread in enumerate(threads, 1):
            thread.start()
            while len(turn._waiting) < waiting:
                time.sleep(0.001)
    for thread in threads:
        thread.join()


def test_the_turn_goes_to_the_longest_waiting_and_the_lightest_by_turns():
    weights = {"first": 5, "older light": 1, "heavy": 9, "middling": 3, "newer light": 1, "last": 7}
    turn, order = turns.Turn(), []

    def work(name):
        with turn.taken((weights[name],)):
            order.append(name)

    queued(turn, *(partial(work, name) for name in weights))
    assert order == ["first", "newer light", "older light", "middling", "heavy", "last"]


def test_a_light_link_is_drawn_before_the_heavy_ones_around_it(monkeypatch):
    drawn, queries = [], ["games=10M"] * 3 + ["games=500"] + ["ranks=40"] * 3
    monkeypatch.setattr(pages, "load", lambda _: lambda settings: drawn.append(settings.request.query))
    queued(turns.TURN, *(partial(pages.draw, Request("odds", query), Visitor()) for query in queries))
    assert drawn.index("games=500") <= 1


def test_a_drawing_can_step_aside_and_a_fault_frees_the_turn():
    held = []

    def draw():
        with turns.TURN.taken(()):
            with turns.TURN.aside():
                held.append(is_held())
            held.append(is_held())
            with turns.TURN.aside():
                raise ArithmeticError

    with pytest.raises(ArithmeticError):
        draw()
    assert [*held, is_held()] == [False, True, False]


@pytest.mark.parametrize("page", pages.PAGES)
def test_no_page_holds_the_turn_while_it_waits_for_games(monkeypatch, visitor, page):
    held, watch = [], live.SCHEDULER.watch

    def noting(name, tasks, patience, *more, **how):
        held.append(is_held() and patience > 0)
        return watch(name, tasks, patience, *more, **how)

    monkeypatch.setattr(live.SCHEDULER, "watch", noting)
    pages.draw(Request(page, "games=10M&seed=405", poll=1), visitor)
    assert set(held) == {False}


def test_a_long_run_shows_only_its_progress_while_others_wait_to_draw(monkeypatch, visitor):
    while "lead" not in pages.draw(LONG, visitor).reply["parts"]:
        pass
    monkeypatch.setattr(turns.Turn, "is_wanted", True)
    reply = pages.draw(LONG, visitor).reply
    assert (reply["running"], "lead" in reply["parts"]) == (True, False)
    assert " of 10,000,000 games" in reply["parts"]["ask"]
