"""What others have published about War, as data. Only their side is here; ours is computed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from war.analysis.odds import known as odds
from war.analysis.published import readings
from war.analysis.published.experiments import MILLION, Experiment
from war.analysis.published.readings import as_shown
from war.analysis.published.verdict import Published
from war.analysis.wins import MEASURE_NAMES
from war.deals.notation import write_hands
from war.game.cards import Pack
from war.game.examples import EXAMPLES
from war.game.presets import CATALOGUE
from war.game.rules import Rules
from war.game.variants import write_variant

FULL_SIZE = 10_000_000


class Publication(NamedTuple):
    name: str
    link: str

    @property
    def key(self) -> str:
        """What a link calls the fold that holds its claims."""
        return re.split("[ ']", self.name)[0].lower()


@dataclass(frozen=True)
class Claim:
    source: Publication
    text: str
    published: Published
    reading: readings.Reading
    experiments: tuple[Experiment, ...]
    assumed: str = ""
    unit: str = ""
    topic: str = "the length of a game"  # What we disagree about, if it differs.
    figure: str | None = None  # Its name on our page, if that shows more than just its games.
    page: str | None = "explore"  # That page, and what its link needs beside the rules.
    query: Mapping[str, str] = field(default_factory=dict)
    exact_rules: Rules = field(default_factory=Rules)  # The rules of a claim that needs no experiment.
    own_pack: Pack | None = None
    printed: bool = True  # False if the source has only words, and the figure is our reading of them.

    @property
    def name(self) -> str:
        """What tells it from every other claim."""
        return f"{self.source.name}: {self.text}"

    @property
    def rules(self) -> Rules:
        return self.experiments[0].rules if self.experiments else self.exact_rules


HAQQ_MISRA = Publication("Haqq-Misra", "https://www.scq.ubc.ca/predictability-in-the-game-of-war/")
KEBMOORE = Publication("kebmoore", "https://www.instructables.com/Card-Game-Simulator-WAR/")
NORVIG = Publication("Norvig", "https://github.com/norvig/pytudes/blob/main/ipynb/war.ipynb")
PATERNAULT = Publication("Paternault", "https://framagit.org/spalax/jouets")
ZEEGABBYTE = Publication("ZeeGabByte", "https://github.com/ZeeGabByte/War-cards-game-simulation")
RUSTWAR = Publication("rustwar", "https://github.com/sambecker/rustwar")
RIDDLER = Publication("FiveThirtyEight's Riddler", "https://github.com/hectorpefo/hectorpefo.github.io")
SPIVEY = Publication("Spivey", "https://mathoverflow.net/revisions/40777/3")
DELAHAYE = Publication("Delahaye and Mathieu", "https://github.com/cristal-smac/bataille")

STANDARD = Experiment(Rules(), FULL_SIZE)
ONE_DOWN, THREE_DOWN = Experiment(Rules(face_down=1)), Experiment(Rules(face_down=3))
VARIANTS = (
    STANDARD,
    ONE_DOWN,
    THREE_DOWN,
    Experiment(Rules(face_down="random")),
    Experiment(Rules(shuffle="pile")),
)
THREE_RUNS = tuple(
    Experiment(CATALOGUE["kebmoore"].rules, readings.EXTREME_RUN, seed_offset=n) for n in range(3)
)
ARTICLE_CHANCES = {"weight": (60, 70, 80), "advantage": (54, 58, 61)}
ARTICLE_DEVIATIONS = {"weight": 13.62, "advantage": 4.69}
ARTICLE_BOUND = 24, 0.7  # An initial advantage, and a chance that it is said to stay under.
# kebmoore's three runs. The article does not pair its figures with seeds.
ARTICLE_RUNS = {"mean": (272.3, 272.1, 272.5), "shortest": (19, 18, 19), "longest": (2662, 2613, 2656)}

_MORE_FIGURES = {"open": "more-figures"}
_WORTH = {"weight": "what a strong hand is worth", "advantage": "what an early lead is worth"}
_MIXED = CATALOGUE["haqq-misra"].assumed
_FIRST_PASS = "Advantage covers the turns completed within the first 26 cards laid, not the first 26 turns."
_R2 = "R² is over the values that hold at least 100 games, each counting equally. It rises with the sample."
_NORMAL = "“Close to normal” is read as a gap of at most 1 point in the share of games up to any value."


def _about_measure(measure: str, r2: float, reach: float) -> list[Claim]:
    """The first article's claims about one of its two measures."""
    name, sd = MEASURE_NAMES[measure].lower(), ARTICLE_DEVIATIONS[measure]
    assumed = _FIRST_PASS if measure == "advantage" else _MIXED
    claim = partial(
        Claim,
        HAQQ_MISRA,
        experiments=(STANDARD,),
        assumed=assumed,
        topic=f"the spread of {name}",
        figure="line",
        query={"open": f"{measure}-spread"},
    )
    worth = partial(claim, topic=_WORTH[measure])
    span = " from −40 to 40" if measure == "weight" else ""
    return [
        claim(
            f"Mean {name}",
            Published(0, FULL_SIZE, 0.005, size=sd),
            as_shown(lambda found: found.wins(measure).mean),
        ),
        claim(
            f"Standard deviation of {name}",
            Published(sd, FULL_SIZE, 0.005),
            as_shown(lambda found: found.wins(measure).deviation),
        ),
        claim(
            f"{name.capitalize()} is close to normal: widest gap, in points",
            Published(1, FULL_SIZE, kind="at most", size=20),
            partial(readings.gap_from_normal, measure),
            assumed=_NORMAL,
            printed=False,
            figure=f"{measure}-counts",
        ),
        worth(
            f"Win chance is a straight line in {name}{span}: R²",
            Published(r2, FULL_SIZE, 0.0005),
            partial(readings.r2_of, measure, reach),
            assumed=_R2,
            figure=None if span else "line",
        ),
        *(
            worth(
                f"Win chance at {k} standard deviation{'s' * (k > 1)} of {name}",
                Published(chance, FULL_SIZE, 0.5),
                partial(readings.chance_at, measure, k),
                assumed=f"Read off the fitted line. {assumed}",
                unit="%",
                figure=f"Mean + {k} SD",
            )
            for k, chance in enumerate(ARTICLE_CHANCES[measure], 1)
        ),
    ]


def _side_by_side(*experiments: Experiment) -> dict[str, str]:
    return {f"v{n}": write_variant(experiment.rules) for n, experiment in enumerate(experiments, 1)}


def _first_article() -> list[Claim]:
    claim = partial(Claim, HAQQ_MISRA, topic=_WORTH["weight"])
    heaviest = partial(claim, figure="answer", page="odds", query={"weight": "84"})
    return [
        *_about_measure("weight", 0.994, 40),
        heaviest("Greatest possible deck weight", Published(84), readings.greatest_weight, ()),
        heaviest(
            "A deck weight of 84 is a certain win",
            Published(100),
            as_shown(lambda found: found.seats.get("a"), 100),
            (Experiment(Rules(), known=odds.given_weight(Rules(), 84)),),
            _MIXED,
            "%",
        ),
        *_about_measure("advantage", 0.999, 26),
        claim(
            "Initial advantage needed to win 70% of games",
            Published(ARTICLE_BOUND[0], FULL_SIZE, kind="at least"),
            partial(readings.advantage_for, ARTICLE_BOUND[1]),
            (STANDARD,),
            "The article says that 24 wins under 70%. So high an advantage is too rare to sample, so ours "
            "is where the fitted line reaches 70%.",
            topic=_WORTH["advantage"],
        ),
        claim(
            "The variants make no difference to who wins: widest change, in points",
            Published(0, FULL_SIZE, 0.5, size=ARTICLE_CHANCES["weight"][0]),
            readings.widest_change_in_chance,
            VARIANTS,
            "The change in the win chance at one deviation of weight, with 1, 3 or a random number face "
            "down, or with a side pile.",
            topic="whether variants change who wins",
            printed=False,
            page="compare",
            query=_side_by_side(*VARIANTS) | {"open": "deal"},
        ),
        claim(
            "The variants make no difference: mean length with one face down, over that with three",
            Published(1, FULL_SIZE),
            readings.ratio_of_means,
            (ONE_DOWN, THREE_DOWN),
            "The article reports no lengths. We read “no significant difference” as covering them too.",
            topic="whether variants change the length",
            printed=False,
            page="compare",
            query=_side_by_side(ONE_DOWN, THREE_DOWN),
        ),
    ]


def _second_article() -> list[Claim]:
    claim = partial(Claim, KEBMOORE, experiments=THREE_RUNS, assumed=CATALOGUE["kebmoore"].assumed)
    games = len(THREE_RUNS) * readings.EXTREME_RUN
    mean, shortest, longest = (round(sum(figures) / len(figures), 1) for figures in ARTICLE_RUNS.values())
    return [
        claim("Mean length in turns", Published(mean, games, 0.05), readings.mean_turns),
        claim(
            "Shortest of 100,000 games, averaged over three runs",
            Published(shortest, games, 0.05),
            partial(readings.extreme, False),
        ),
        claim(
            "Longest of 100,000 games, averaged over three runs",
            Published(longest, games, 0.05),
            partial(readings.extreme, True),
        ),
    ]


def _others() -> list[Claim]:
    paternault = partial(Claim, PATERNAULT, experiments=(ONE_DOWN,), query=_MORE_FIGURES)
    histogram = partial(
        Claim,
        ZEEGABBYTE,
        experiments=(
            Experiment(Rules(face_down=1, shuffle="never", pickup="loser-first", short="draw"), FULL_SIZE),
        ),
        assumed="The published figures are computed from the source's histogram.",
        query=_MORE_FIGURES,
    )
    four_aces = Experiment(Rules(face_down=1), FULL_SIZE, odds.given_hands(Rules(), ["A A A A"]))
    spivey = EXAMPLES["spivey"]
    return [
        Claim(
            NORVIG,
            "Mean cards laid, three face down",
            Published(294, 100_000, 0.5),
            as_shown(lambda found: found.cards_laid.mean),
            (THREE_DOWN,),
            figure="Mean cards laid",
            query=_MORE_FIGURES,
        ),
        paternault(
            "Mean length in turns, one face down",
            Published(441.4, MILLION, 0.05),
            readings.mean_turns,
            figure="Mean",
        ),
        paternault(
            "Median length in turns, one face down",
            Published(334, MILLION, 0.5),
            as_shown(lambda found: found.turns.median),
            figure="Typical (median)",
        ),
        histogram(
            "Mean length in turns, unshuffled",
            Published(277.46, 200 * MILLION, 0.005),
            readings.mean_turns,
            figure="Mean",
        ),
        histogram(
            "Standard deviation of length",
            Published(212.3, 200 * MILLION, 0.05),
            as_shown(lambda found: found.turns.deviation),
            figure="Standard deviation",
        ),
        histogram(
            "Median length in turns, unshuffled",
            Published(214, 200 * MILLION, 0.5),
            as_shown(lambda found: found.turns.median),
            figure="Typical (median)",
        ),
        histogram(
            "Games of even length",
            Published(84.2, 200 * MILLION, 0.05),
            as_shown(lambda found: found.even_lengths, 100),
            unit="%",
            figure="Even number of turns",
        ),
        Claim(
            RUSTWAR,
            "Mean length in turns, three face down with a side pile",
            Published(233.0, 200_000, 0.05),
            readings.mean_whole_turns,
            (Experiment(Rules(face_down=3, shuffle="pile")),),
            "Like the source, this leaves out a last turn that is cut short. Our pages count it, and "
            "show about one more.",
        ),
        Claim(
            RIDDLER,
            "Four aces beat the other 48 cards, one face down",
            Published(80.9, FULL_SIZE, 0.05),
            as_shown(lambda found: found.seats.get("a"), 100),
            (four_aces,),
            unit="%",
            topic="what four aces are worth",
            figure="answer",
            page="odds",
            query={"a": "A A A A"},
        ),
        Claim(
            SPIVEY,
            "Turns before a deal of 52 different cards returns to its start",
            Published(30_000, kind="at least"),
            readings.spivey_period,
            (),
            "The deal cycles only if 1 is the strongest card, so each value is played as 53 minus itself.",
            topic="Spivey's deal",
            figure="answer",
            page="replay",
            query=dict(zip("ab", write_hands(spivey.deal), strict=True)) | {"reveal": "true"},
            exact_rules=spivey.rules,
            own_pack=spivey.deal.pack,
        ),
    ]


def _counted() -> list[Claim]:
    """Claims about every deal there is."""
    three_ranks = Rules(ranks=3, face_down=0, shuffle="never", war_order="top-down")
    return [
        Claim(
            NORVIG,
            "Chance that A wins all 26 turns, with no tie",
            Published(3.132436e-9, rounding=5e-16),
            readings.clean_sweep,
            (),
            "Counted over the ranks, since no sample could meet it. Either player does it twice as often.",
            " in a billion",
            "the chance of a clean sweep",
            page=None,
        ),
        Claim(
            DELAHAYE,
            "Endless deals of a 12-card pack, counting a deal and its mirror image once",
            Published(360),
            readings.endless_up_to_mirror,
            (Experiment(three_ranks, every_deal=True),),
            "Swapping the two hands gives a deal's mirror image. Our pages count both, and so show twice "
            "as many endless deals.",
            topic="the number of endless deals",
            query={"games": "all"},
        ),
    ]


CLAIMS = (*_first_article(), *_second_article(), *_others(), *_counted())
EXPERIMENTS = tuple(experiment for claim in CLAIMS for experiment in claim.experiments)
