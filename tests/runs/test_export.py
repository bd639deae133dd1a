import pytest

import war
from war.runs import export
from war.runs.run import Run


def test_too_much_work_is_told_from_a_small_trial(monkeypatch):
    monkeypatch.setattr(export, "TRIAL_CARDS", 5_000_000)
    rules, played, rows = war.Rules(ranks=50, face_down=0), [], Run.rows
    each = war.simulate(rules, games=1_000)["cards_laid"]["mean"]
    monkeypatch.setattr(Run, "rows", lambda *asked: played.append(len(found := rows(*asked))) or found)
    assert export.games_within(Run(rules, 1, 10**6), 10**9) == pytest.approx(10**9 / each, rel=0.2)
    assert sum(played) < 5_000


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("rules", [war.Rules(ranks=5), war.Rules(ranks=5, shuffle="never", pickup="a-first")])
def test_a_run_that_only_just_fits_is_not_cut(rules, seed):
    run = Run(rules, seed, 30_000)
    cards = int(war.game_table(rules, seed=seed, games=run.games)["cards_laid"].sum())
    assert export.games_within(run, cards) == run.games
    assert export.games_within(run, cards // 2) == pytest.approx(run.games / 2, rel=0.1)
