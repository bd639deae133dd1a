"""The background runner, on a pool that the test works by hand, so that nothing depends on timing."""

import itertools
import subprocess
import sys
import time
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from fractions import Fraction

import pytest

from benchmarks.harness import ROOT
from war import Rules
from war.game.fast.compiling import NotCompiled
from war.runs import blocks, scheduler, visits
from war.runs.blocks import complete, in_order
from war.runs.run import Run
from war.runs.scheduler import Scheduler


class HandPool(Executor):
    def __init__(self):
        self.queue = []

    def submit(self, function, *arguments):
        self.queue.append((function, arguments, future := Future()))
        return future

    def work(self, count=10**6, place=0):
        while self.queue and count:
            function, arguments, future = self.queue.pop(place)
            future.set_result(function(*arguments))
            count -= 1


@dataclass(frozen=True)
class Span:
    first: int
    games: int
    nbytes = 100

    def __add__(self, other):
        assert other.first == self.first + self.games
        return Span(self.first, self.games + other.games)


@dataclass(frozen=True)
class Task:
    name: str
    games: int
    played: list = field(default_factory=list, compare=False)
    blocks: list = field(default_factory=list, compare=False, init=False)

    def play(self, first, count):
        if self.name == "broken":
            raise ArithmeticError
        count = min(count, 70)
        self.played.extend(range(first, first + count))
        self.blocks.append(first)
        return Span(first, count)


@pytest.fixture
def compiler():
    return HandPool()


@pytest.fixture
def lab(monkeypatch, compiler):
    """Every block takes the same processor time."""
    ticks = itertools.count(step=Fraction(blocks.BLOCK_SECONDS))
    monkeypatch.setattr(time, "thread_time", lambda: next(ticks))
    pool, clock = HandPool(), [0]
    return Scheduler(pool, 2, 2_000, time_limit=60, clock=lambda: clock[0], compiler=compiler), pool, clock


def test_identical_requests_are_played_once(lab):
    runs, pool, _ = lab
    task = Task("same", 1_000)
    runs.watch("one", [task])
    runs.watch("two", [Task("same", 1_000, task.played)])
    pool.work()
    assert sorted(task.played) == list(range(1, 1_001))
    assert runs.watch("three", [task]).results == [Span(1, 1_000)]


def test_more_games_reuse_those_played_and_fewer_give_exactly_the_first(lab):
    runs, pool, _ = lab
    for games, new_games in [(500, range(1, 501)), (800, range(501, 801)), (500, []), (600, range(501, 601))]:
        task = Task("series", games)
        runs.watch("one", [task])
        pool.work()
        assert (runs.watch("one", [task]).results, sorted(task.played)) == ([Span(1, games)], list(new_games))


def test_a_partial_result_is_always_the_first_games(lab):
    runs, pool, _ = lab
    task = Task("long", 10**6)
    runs.watch("one", [task])
    assert len(pool.queue) == 1
    pool.work(1)
    pool.work(5, place=-1)
    assert runs.watch("one", [task]).results == [Span(1, 70)]
    pool.work(5)
    assert runs.watch("one", [task]).results[0].games > 6 * 50


@pytest.mark.parametrize("how", ["changes the rules", "leaves the page", "closes the tab"])
def test_a_run_stops_when_its_visitor_goes(lab, how):
    runs, pool, _ = lab
    task, tab = Task("long", 10**6), ["open"]
    runs.watch("one", [task], present=lambda: bool(tab))
    pool.work(4)
    if how == "changes the rules":
        runs.watch("one", [Task("other", 100)])
    elif how == "leaves the page":
        runs.leave("one")
    else:
        tab.clear()
    before = len(task.played)
    pool.work()
    assert len(task.played) - before <= 2 * 70  # Only the blocks already in play.


def test_a_run_goes_on_while_someone_else_waits_for_it(lab):
    runs, pool, _ = lab
    task = Task("shared", 5_000)
    runs.watch("one", [task])
    runs.watch("two", [task])
    runs.leave("one")
    pool.work()
    assert not runs.watch("two", [task]).running


def test_visitors_share_the_pool_equally_however_many_tasks_they_have(lab):
    runs, pool, _ = lab
    many, single = [Task(f"cell {n}", 10**6) for n in range(39)], Task("single", 10**6)
    runs.watch("early", many)
    pool.work(300)
    runs.watch("late", [single])
    pool.work(200)
    assert len(single.blocks) == pytest.approx(100, abs=5)


def test_a_run_stops_at_the_time_limit_and_can_go_on(lab):
    runs, pool, clock = lab
    task = Task("slow", 3_000)
    runs.watch("one", [task])
    pool.work(3)
    clock[0] = 61
    pool.work()
    progress = runs.watch("one", [task])
    assert (progress.out_of_time, progress.running, 0 < progress.played < 3_000) == (True, False, True)
    runs.watch("one", [task], extensions=1)
    pool.work()
    assert runs.watch("one", [task], extensions=1).played == len(task.played) == 3_000


def test_the_cache_is_bounded_by_bytes(lab):
    runs, pool, _ = lab
    for n in range(100):
        runs.watch("one", [Task(str(n), 10)])
        pool.work()
    assert (runs.cache.currsize, len(runs.cache)) == (2_000, 20)


def test_a_fault_reaches_its_visitor_and_no_other(lab):
    runs, pool, _ = lab
    runs.watch("one", [Task("broken", 100)])
    runs.watch("two", [Task("sound", 100)])
    pool.work()
    assert runs.watch("two", [Task("sound", 100)]).played == 100
    with pytest.raises(ArithmeticError):
        runs.watch("one", [Task("broken", 100)])


def test_real_threads_give_the_commands_result():
    run = Run(Rules(), 9, 30_000)
    assert Scheduler().watch("one", [run], patience=120).results == [complete(run, 1)]


def test_what_may_be_wanted_next_is_played_only_while_nobody_waits(lab):
    runs, pool, _ = lab
    ahead, real = Task("ahead", 1_000), Task("real", 1_000)
    runs.play_ahead("one", [ahead])
    pool.work(2)
    runs.watch("two", [real])
    before = len(ahead.played)
    while len(real.played) < 1_000:
        pool.work(1)
    assert len(ahead.played) - before <= 70  # Only the block already in play.
    pool.work()
    assert runs.watch("one", [ahead]).results == [Span(1, 1_000)]
    assert len(ahead.played) == 1_000


def test_playing_ahead_has_a_limit(lab):
    runs, pool, _ = lab
    runs.play_ahead("one", [Task("ahead", 10**6)])
    pool.work(int(scheduler.AHEAD_SECONDS / blocks.BLOCK_SECONDS))
    assert pool.queue
    pool.work(1)
    assert not pool.queue


@dataclass(frozen=True)
class HeavyTask(Task):
    working_bytes = scheduler.ROOM_BYTES * 2 // 3

    def conclude(self, result):
        self.played.append(f"concluded {result.games}")


@dataclass(frozen=True)
class BulkyTask(Task):
    working_bytes = 2**19


def test_a_quick_run_with_bulky_results_does_not_queue_for_memory_as_a_long_one_does(lab):
    runs, pool, _ = lab
    tasks = [HeavyTask("fills the room", 5_000), HeavyTask("queues", 5_000)]
    tasks += [BulkyTask("quick", 500), BulkyTask("long", 10**7)]
    for task in tasks:
        runs.watch(task.name, [task])
    pool.work(1)
    assert [runs.watch(task.name, [task]).held_up for task in tasks[2:]] == [None, "queuing"]


def test_heavy_work_queues_without_using_up_its_time_or_holding_up_light_work(lab):
    runs, pool, clock = lab
    first, second, light = HeavyTask("first", 5_000), HeavyTask("second", 100), Task("light", 100)
    for task in (first, second, light):
        runs.watch(task.name, [task])
    clock[0] = 50
    pool.work(20)
    assert (len(second.played), len(light.played)) == (0, 100)
    assert [runs.watch(task.name, [task]).held_up for task in (first, second)] == [None, "queuing"]
    pool.work(55)
    clock[0] = 100
    pool.work()
    assert runs.watch("second", [second]).results == [Span(1, 100)]
    assert second.played[-1] == "concluded 100"


def test_a_finished_result_is_held_only_by_the_cache(lab):
    runs, pool, _ = lab
    task = Task("once", 100)
    for _ in range(2):
        runs.watch("one", [task])
        pool.work()
        assert not runs.watch("one", [task]).running
        runs.cache.clear()
    assert len(task.played) == 200


def test_the_games_reported_at_the_time_limit_need_not_be_played_again(lab):
    runs, pool, clock = lab
    task = Task("slow", 3_000)
    runs.watch("one", [task])
    pool.work(3)
    clock[0] = 61
    reached = runs.watch("one", [task]).played
    pool.work()  # The blocks that were still in play.
    assert runs.watch("one", [Task("slow", reached)]).results == [Span(1, reached)]


@dataclass(frozen=True)
class ColdTask(Task):
    """Needs a new kernel from game `cold_from` on."""

    cold_from: int = 1
    kernels: set = field(default_factory=set, compare=False)

    def play(self, first, count):
        if first >= self.cold_from and not self.kernels:
            raise NotCompiled(lambda: self.kernels.add("compiled"))
        return super().play(first, count)


def test_visitors_who_wait_for_a_kernel_are_told_so_and_hold_up_no_other(lab):
    runs, pool, _ = lab
    three, four, two = ColdTask("three", 500), ColdTask("four", 500), Task("two", 500)
    for task in (three, four, two):
        runs.watch(task.name, [task])
    pool.work()
    assert runs.watch("two", [two]) == ([Span(1, 500)], 500, 500, False, None, False)
    assert runs.watch("three", [three]) == ([None], 0, 500, False, "compiling", False)


@pytest.mark.parametrize("cold_from", [1, 200])
def test_compiling_uses_up_no_time_and_loses_no_game(lab, compiler, cold_from):
    runs, pool, clock = lab
    task = ColdTask("cold", 500, cold_from=cold_from)
    runs.watch("one", [task])
    pool.work()
    clock[0] = 100
    assert runs.watch("one", [task]).running
    clock[0] = 200
    compiler.work()
    pool.work()
    assert runs.watch("one", [task]) == ([Span(1, 500)], 500, 500, False, None, False)


def test_a_light_visitor_gets_every_other_block_among_a_hundred_heavy_ones(lab):
    runs, pool, _ = lab
    light, heavy = Task("light", 700), [Task(f"heavy {n}", 10**7) for n in range(100)]
    for task in [*heavy[:50], light, *heavy[50:]]:
        runs.watch(task.name, [task])
    pool.work(40)
    assert len(light.played) == 700
    assert sum(bool(task.played) for task in heavy) >= 20


def test_a_share_counts_as_one_visitor_and_only_while_it_asks(lab):
    runs, pool, _ = lab
    visitors, download, share = [Task(str(n), 10**7) for n in range(4)], Task("file", 10**7), runs.fair_pool()
    for task in visitors:
        runs.watch(task.name, [task])
    pool.work(400)  # Its reader is slow, and earns no head start by that.
    block = share.submit(download.play, 1, 70)
    for _ in range(500):
        pool.work(1)
        if block.done():
            block = share.submit(download.play, 1, 70)
    assert len(download.blocks) == pytest.approx(100, rel=0.1)


def test_a_share_passes_on_a_fault_and_waits_for_a_kernel_without_a_thread(lab, compiler):
    runs, pool, _ = lab
    cold, broken = (runs.fair_pool().submit(task.play, 1, 9) for task in (ColdTask("", 9), Task("broken", 9)))
    pool.work()
    assert (cold.done(), type(broken.exception(0))) == (False, ArithmeticError)
    compiler.work()
    pool.work()
    assert cold.result(0) == Span(1, 9)


def test_a_share_of_real_threads_gives_the_commands_result():
    run = Run(Rules(), 9, 30_000)
    first, *rest = in_order(run.play, run.games, 1, Scheduler().fair_pool())
    assert sum(rest, first) == complete(run, 1)


def test_the_visitors_own_task_finishes_once_the_others_have_a_first_picture(lab, monkeypatch):
    monkeypatch.setattr(visits, "FIRST_PICTURE", 200)
    runs, pool, _ = lab
    own, other = Task("own", 5_000), Task("other", 5_000)
    runs.watch("one", [own, other], own_first=True)
    while len(own.played) < 5_000:
        pool.work(1)
    assert 200 <= len(other.played) < 500


def test_a_process_that_ends_while_compiling_ends_quietly():
    script = """
import threading, time
from tests.runs.test_scheduler import ColdTask, Scheduler
class Slowly(set):
    def add(self, kernel):
        begun.set()
        time.sleep(0.5)
begun = threading.Event()
Scheduler().watch("one", [ColdTask("cold", 9, kernels=Slowly())])
begun.wait()
"""
    ended = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (0, "")
