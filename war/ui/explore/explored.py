"""The visitor's games and all that they are set beside, which Explore's sections draw from."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from war.analysis import words
from war.analysis.explore import samples
from war.analysis.explore.own_games import Placing, can_place
from war.analysis.explore.typed_lengths import OwnGames
from war.analysis.findings import Findings
from war.game.describe import paragraph
from war.game.reproduce import Recipe, reproduce
from war.runs.run import Run
from war.ui import links, provenance
from war.ui.exhibits import Source
from war.ui.explore import own_games, runs
from war.ui.settings import Settings

LIKE_PACK = 0.1
"""A pack within this share of the standard one's size, as with jokers, is comparable."""


@dataclass(frozen=True)
class Explored:
    settings: Settings
    findings: Findings
    beside: Mapping[Run, Findings]  # Of `runs.beside`.
    running: bool

    @cached_property
    def standard(self) -> Findings:
        return self.beside[runs.standard(self.settings)]

    @cached_property
    def population(self) -> Findings | None:
        """Many games by the same rules, where the page shows a sample."""
        return self.beside[run] if (run := runs.reference(self.settings)) else None

    @cached_property
    def is_near_standard(self) -> bool:
        """Whether the standard rules are worth an outline: they differ, but not in the size of the pack."""
        ours, theirs = self.findings.run, self.standard.run
        size = len(ours.dealing.pack.cards) / len(theirs.dealing.pack.cards)
        return ours.played_rules != theirs.played_rules and abs(size - 1) <= LIKE_PACK

    @property
    def games(self) -> provenance.Games:
        return "all" if self.findings.exact else self.findings.games

    @cached_property
    def source(self) -> Source:
        found, run = self.findings, self.findings.run
        return Source(
            self.settings,
            f"{paragraph(run.rules)} {words.pace(found.pace)}",
            found.played.capitalize() if found.exact else f"{found.played}, seed {run.seed}",
            provenance.stem(run.rules, run.seed, self.games),
            self.running,
            self.recipe().command,
        )

    def recipe(self, out: str | None = None) -> Recipe:
        run = self.findings.run
        return reproduce(
            "simulate", run.rules, games=self.games, seed=run.seed, pace=self.findings.pace, out=out
        )

    @cached_property
    def own(self) -> OwnGames | None:
        return own_games.read(self.settings).own

    @cached_property
    def unit(self) -> str:
        return self.own.unit if self.own else self.settings["unit"]

    @cached_property
    def placing(self) -> Placing | None:
        simulated = self.population or self.findings
        return Placing(self.own, simulated) if self.own and can_place(self.own, simulated) else None

    @cached_property
    def means(self) -> list[float]:
        """The averages of the samples dealt so far, if a game of this one ended."""
        dealt = [*(self.beside[run] for run in samples.earlier(self.findings.run)), self.findings]
        means = [found.lengths(self.unit).mean for found in dealt]
        return [mean.value for mean in means if mean] if means[-1] else []

    def replay(self, game: int) -> str:
        run = self.findings.run
        if not self.findings.exact:
            return self.settings.href("replay", game=game)
        return self.settings.href("replay", mode="own", **links.as_typed(run.dealing.deal(run.seed, game)))
