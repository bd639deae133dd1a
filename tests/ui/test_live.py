"""What a page shows when its time is up."""

import htpy
import pytest

from tests.pages import Shown, settings_of
from war import Rules
from war.runs.run import Run
from war.runs.scheduler import Progress
from war.runs.sweeps import Sweep
from war.ui import live
from war.ui.screen import Answer
from war.ui.settings import File

RUN = Run(Rules(ranks=3), 1, 1_000)
SWEEP = Sweep.of([RUN], 1_000, lambda run, summary: None)


def out_of_time(monkeypatch, tasks, played):
    results = [task.play(1, count) for task, count in zip(tasks, played, strict=True)]
    monkeypatch.setattr(live.SCHEDULER, "watch", lambda *_, **__: Progress(results, 1, 2, True))
    settings = settings_of("/?games=1000")

    def draw(progress):
        settings.files["chart.csv"] = File("chart.csv", print)
        return Answer(f"Figures, {'not ' * progress.running}final.")

    answer = live.answer(settings, lambda _: tasks, draw, own_first=True)
    assert answer.out_of_time
    assert not settings.files
    return answer.amend, Shown(htpy.fragment[answer.lead]).text


def test_an_unfinished_run_of_the_visitors_own_asks_for_the_games_reached(monkeypatch):
    assert out_of_time(monkeypatch, [RUN, SWEEP], [700, 200]) == ({"games": 700, "asked": 1_000}, "")


@pytest.mark.parametrize(("tasks", "played"), [([SWEEP], [200]), ([RUN, SWEEP], [1_000, 200])])
def test_an_unfinished_sweep_is_drawn_as_it_stands_and_changes_no_setting(monkeypatch, tasks, played):
    amend, text = out_of_time(monkeypatch, tasks, played)
    assert not amend
    assert "from fewer games than were asked for" in text
    assert text.endswith("Figures, not final.")


def test_part_of_every_deal_gives_no_figures(monkeypatch):
    amend, text = out_of_time(monkeypatch, [Run.every_deal(Rules(ranks=3, shuffle="never"))], [500])
    assert not amend
    assert "with 500 of 34,650 games played" in text
    assert "Figures," not in text
