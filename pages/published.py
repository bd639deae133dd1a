"""Published: other people's results about War, rerun."""

from war.ui import router

router.guard()

from itertools import groupby

import streamlit as st

from war.analysis.published import claims, disagreements, reproduction, verdict
from war.analysis.published.reproduction import Results
from war.runs.scheduler import Progress
from war.ui import charts, claim_views, controls, downloads, figures, live, page, text

settings = page.begin("published")
page.heading(settings, "Do the published results hold?", has_rules=False)
controls.sidebar(settings, "Each claim is rerun under its own source's rules.", paced=False)
full_size = min(claims.FULL_SIZE, settings.most_games)
seed, games = settings["seed"], full_size if settings["size"] == "full" else settings["games"]
runs = reproduction.runs_for([*reproduction.CLAIM_TRIALS, *disagreements.TRIALS], seed, games)


def means(trials: dict[str, claims.Trial], results: Results, name: str, topic: str, running: bool) -> None:
    table = disagreements.means_table(trials, results, seed, games)
    text.grid(disagreements.means_in_words(table), "Rules")
    st.caption("A strong hand is one standard deviation above the mean deck weight.")
    downloads.table(table, name, topic, running)


def draw(progress: Progress) -> None:
    results, running = dict(zip(runs, progress.results, strict=True)), progress.running
    standard = results[claims.STANDARD.run(seed, games)]
    name = f"war_published_seed-{seed}_{standard.games}-games"
    findings = reproduction.examine_all(results, seed, games)
    text.answer(
        reproduction.tally_of(findings),
        "We have three real disagreements, one of which accounts for several figures. They come first, "
        "and then every claim.",
    )
    st.markdown(
        "Most figures are from two articles: [Predictability in the Game of "
        f"War]({claims.HAQQ_MISRA.link}) by Haqq-Misra, and [Card Game Simulator: "
        f"WAR!]({claims.KEBMOORE.link}) by kebmoore. We play them "
        "all afresh."
    )

    st.header("1. An early lead matters more than published", anchor=False)
    st.write(disagreements.on_advantage(standard))
    for column, measure in zip(st.columns(2), ("weight", "advantage"), strict=True):
        table = disagreements.article_figure(standard, measure)
        with column:
            charts.show(
                f"article-{measure}",
                figures.against_article(table, measure),
                f"Our win chance by {measure}, and the article's line",
            )
            downloads.table(table, name, measure, running)
    st.caption(
        "Haqq-Misra's two figures, redrawn from our games. The article's lines are the ones that its "
        "percentages at 1, 2 and 3 standard deviations imply."
    )

    st.header("2. Variants keep the winner's odds, but not the length", anchor=False)
    st.write(disagreements.on_variants(results, seed, games))
    means(disagreements.VARIANTS, results, name, "variants", running)

    st.header("3. The mean of 272 turns rests on an unstated rule", anchor=False)
    st.write(disagreements.on_pickup(results, seed, games))
    means(disagreements.ORDERS, results, name, "pick-up-orders", running)
    st.subheader("kebmoore's three runs, beside three of ours", anchor=False)
    table = disagreements.three_runs_table(results, seed, games)
    text.grid(table.set_index("Run").map("{:,g}".format), "Turns")
    downloads.table(table, name, "three-runs", running)

    st.header("Every claim", anchor=False)
    st.write(
        "Each claim links to the page of ours that shows it. A verdict allows half as much noise again "
        "as the ± shown, since among so many figures one or two will stray by chance."
    )
    with st.expander("How a verdict is reached"):
        st.write(verdict.RULE)
    downloads.table(reproduction.claims_table(findings), name, "claims", running)
    for source, group in groupby(findings, lambda finding: finding.claim.source):
        st.subheader(f"[{source.name}]({source.link})", anchor=False)
        claim_views.rows(settings, list(group), games)


with st.container():
    if games < full_size:
        st.button(
            f"Rerun at full size: {full_size:,} games",
            on_click=lambda: settings.change(size="full"),
            icon=":material/refresh:",
        )
    elif games > settings["games"]:
        st.button("Back to the quick sample", on_click=lambda: settings.change(size="quick"))
live.show(runs, draw, seed)
page.end()
