import json
import re
import subprocess
import sys

import pytest

import war
from benchmarks.harness import ROOT
from war import cli
from war.analysis import words
from war.deals.saved import write_file
from war.game.cards import Deal


@pytest.fixture
def run(capsys):
    def run(line, *more):
        try:
            code = cli.main([*line.split(), *map(str, more)])
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "simulate --games 1k --preset pyanitsa --jokers 1 --no-low-beats-high",
            lambda: war.simulate("face_down=1&ranks=9&jokers=1", games=1000),
        ),
        (
            "replay --game 3 --seed 8 --low-beats-high",
            lambda: war.replay("low_beats_high=true", game=3, seed=8),
        ),
        ("odds --weight -20 --games 500", lambda: war.odds(weight=-20, games=500)),
        (
            "compare wojna face_down=3 --jokers 1 --games 500",
            lambda: war.compare(["preset=wojna&jokers=1", "face_down=3&jokers=1"], games=500),
        ),
        ("simulate --minutes 7.5 --pace 2 --games 500", lambda: war.simulate(minutes=7.5, pace=2, games=500)),
        (
            "comebacks --ranks 5 --minutes 2 --games 500",
            lambda: war.comebacks("ranks=5", minutes=2, games=500),
        ),
        (
            "simulate --score product --ties aside --split equal --played 0 --games 500",
            lambda: war.simulate("score=product&ties=aside&split=equal", played=0, games=500),
        ),
        (
            "vary score=card,sum ties=war,aside --games 50",
            lambda: war.vary(score=["card", "sum"], ties=["war", "aside"], games=50),
        ),
        ("published --games 100", lambda: war.published(games=100)),
    ],
)
def test_each_command_prints_what_its_function_returns(run, line, expected):
    code, out, errors = run(line, "--json")
    assert (code, json.loads(out), errors) == (0, expected(), "")


@pytest.mark.parametrize(("players", "said"), [(4, "is fair: 13 cards each."), (3, "is uneven: A gets 18")])
def test_simulate_says_whether_the_deal_is_fair(run, players, said):
    assert f"The deal {said}" in run(f"simulate --players {players} --games 100")[1]


@pytest.mark.parametrize(
    "rules",
    [
        "",
        "--ranks 2 --suits 1",
        "--ranks 2 --face-down 10 --short draw",
        "--ranks 7 --suits 1 --shuffle never",
        "--ranks 2 --suits 2 --ties aside --score difference",
    ],
)
@pytest.mark.parametrize("games", [1, 300])
@pytest.mark.parametrize(
    "command",
    [
        "simulate --minutes 1",
        "simulate --played 1 --minutes 1",
        "comebacks",
        "odds --aces 1",
        "odds --seen A",
        "odds --a A",
        "compare default jokers=1",
    ],
)
def test_small_and_odd_runs_give_sentences_and_nulls(run, command, games, rules):
    for form in ([], ["--json"]):
        code, out, _ = run(f"{command} --games {games} {rules}", *form)
        assert code == 0
        assert not {"nan", "inf", "none,"} & set(out.lower().split())


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("simulate --face-down 11", "0 to 10, random or rank"),
        ("simulate --games many", "games cannot be 'many'"),
        (
            "simulate --games all --ranks 3",
            "leave chance after the deal. Choose no shuffling (shuffle=never).",
        ),
        ("simulate --games all --shuffle never", "which has about 9.2 × 10^49. The most is"),
        ("odds --a A --b K --c Q --players 2", "There are 3 hands, but players is 2."),
        ("published --games all", "'all' for this question"),
        ("simulate --seed -1", "0 to 4,294,967,295"),
        ("simulate --threads 0", "threads cannot be"),
        ("simulate --preset nowhere", "haqq-misra, kebmoore"),
        ("simulate --out games.ods", ".csv, .csv.gz, .parquet or .xlsx"),
        ("simulate --out no/such/folder/games.csv", "Cannot write"),
        ("simulate --face 3", "no flag or argument '--face'. See 'war simulate --help'"),
        ("replay", "game's number"),
        ("replay --a A", "both hands"),
        ("replay --file deal.txt --a A --b K", "exactly one"),
        ("replay --game deal-5 --ranks 3", "give that run's rules"),
        ("replay --game deal-71 --ranks 2 --shuffle never", "There is no deal 71"),
        ("replay --game deal-x --ranks 2 --shuffle never", "A deal's number cannot be 'x'"),
        ("simulate --played -1", "played cannot be '-1'"),
        ("simulate --split equal --players 3", "cannot have equal shares"),
        ("simulate --split equal --shuffle never --ranks 2 --games all", "(split=equal)"),
        ("odds --split equal --aces 3", "equal shares"),
        ("odds --split equal --weight 3", "equal shares"),
        ("odds --split equal --holds A", "equal shares"),
        ("odds --ties aside --cards 30", "aside"),
        ("vary split=random,equal --jokers 1", "split=equal"),
        ("replay --game 0", "game cannot be '0'"),
        ("replay --file no-such-deal.txt", "Cannot read 'no-such-deal.txt'"),
        ("odds", "a, seen, aces, cards, weight"),
        ("comebacks --players 3", "two players, not 3"),
        ("comebacks --out games.csv", "no flag or argument '--out'"),
        ("simulate --minutes 0", "minutes cannot be '0'"),
        ("odds --aces 1 --out odds.xlsx", "must end in .csv, .csv.gz or .parquet"),
        ("compare wojna", "2 to 6"),
        ("compare wojna facedown=3", "no rule called 'facedown'"),
        ("simulte", "invalid choice"),
    ],
)
def test_bad_input_exits_with_2_and_one_line(run, line, message):
    code, out, errors = run(line)
    assert (code, out, errors.count("\n")) == (2, "", 1)
    assert message in errors


def test_every_deal_is_said_to_be_exact(run):
    assert "All 70 deals. Figures are exact." in run("simulate --games ALL --ranks 2 --shuffle never")[1]


@pytest.mark.parametrize("rules", ["--ranks 3", "--ranks 2 --jokers 2 --players 3 --leftovers aside"])
def test_what_an_exact_run_names_replays_as_that_deal(run, rules):
    rules += " --shuffle never"
    turns = json.loads(run(f"simulate --games all --json {rules}")[1])["turns"]
    for kind, figure in [("longest", "max"), ("shortest", "min")]:
        printed = run(f"replay --json {rules} --game", turns[f"{kind}_game"])[1]
        assert json.loads(printed)["turns"] == turns[figure]
    assert f"longest {turns['longest_game']}" in " ".join(run(f"simulate --games all {rules}")[1].split())


def test_every_row_of_an_exact_run_replays_from_its_link():
    link = "/?ranks=2&suits=3&shuffle=never&face_down=0&games=all"
    table = war.game_table(link)
    replayed = [war.replay(link, game=game) for game in table["game"]]
    for name in ("turns", "outcome", "weight"):
        assert [game[name] for game in replayed] == table[name].tolist()


def test_the_time_left_is_that_of_the_games_that_last_longer(run):
    line = "simulate --games 3000 --pace 2 --played 20 --minutes 10"
    report, minutes = json.loads(run(line, "--json")[1]), war.game_table(games=3000)["cards_laid"] / 30
    left = minutes[minutes > 20] - 20
    assert report["left"]["share"] == len(left) / 3000
    assert report["left"]["median"] == pytest.approx(left.quantile(0.5, interpolation="lower"))
    assert report["within"]["p"] == pytest.approx((left <= 10).mean())
    assert report == war.simulate("/odds?played=20&minutes=10&pace=2&games=3000")
    printed = " ".join(run(line)[1].split())
    assert f"After 20 minutes, a game typically has {words.minutes(report['left']['median'])}" in printed
    assert printed.count("The chance that") == 1


def test_a_typed_ace_is_1_where_two_cards_are_scored():
    game = war.replay("score=sum", a="A 2", b="3 4")
    assert (game["a"], game["outcome"], game["log"][0]["a_card"]) == ([1, 2], "b", 3)


def test_a_flag_need_be_possible_only_with_a_saved_games_rules(run, tmp_path):
    (tmp_path / "deal.txt").write_text(write_file(Deal(((3,), (2,))), war.Rules(suits=1), 1, 1))
    assert run("replay --ranks 60 --file", tmp_path / "deal.txt")[0] == 0


def test_a_flag_with_no_effect_is_mentioned(run):
    assert "--ranks gives way to ranks=2,3" in run("vary ranks=2..3 --ranks 5 --games 10")[2]
    assert "--pickup can have no effect" in run("replay --game 1 --pickup low-first")[2]


def test_the_help_and_a_replay_import_nothing_heavy():
    script = (
        "import atexit, sys; from war.cli import main;"
        "atexit.register(lambda: print({'numpy', 'numba', 'pandas', 'streamlit'} & set(sys.modules)));"
        "main(['replay', '--a', 'A K', '--b', '2 3']); main(['--help'])"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert "A wins after 2 turns." in printed
    assert "play many games" in printed
    assert printed.endswith("set()\n")


@pytest.mark.parametrize(
    "command", ["simulate --played 1", "comebacks", "odds --seen 10", "compare default suits=2"]
)
@pytest.mark.parametrize(
    ("rules", "impossible"),
    [("--ties aside", r"\bwars?\b|deepest"), ("--split equal", "weight"), ("--score sum", r"\baces?\b")],
)
def test_a_command_does_not_speak_of_what_cannot_happen(run, command, rules, impossible):
    code, out, _ = run(f"{command} {rules} --games 300")
    assert code == 0
    assert re.findall(impossible, out.replace("`war replay", ""), re.IGNORECASE) == []
