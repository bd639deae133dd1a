"""Odds: my chances with this hand, and what predicts the winner."""

from war.ui import router

router.guard()

from dataclasses import replace

import streamlit as st

from war.analysis import stats, tables
from war.analysis.odds import chances as odds_answer
from war.analysis.odds import curves, predictors
from war.analysis.odds import known as odds
from war.game.errors import InputError
from war.game.fast import counting
from war.game.fast.dealing import Dealing, KnownHands, Seen
from war.game.rules import pack_of
from war.game.text.describe import paragraph
from war.game.text.notation import write_hands
from war.runs.scheduler import Progress
from war.runs.summary import Summary
from war.ui import card_picker, charts, controls, downloads, figures, live, page, text, widgets

settings = page.begin("odds")
page.heading(
    settings, "What are my chances?" if settings["section"] == "chances" else "What predicts the winner?"
)
controls.sidebar(settings)
run, pace, pack = settings.run, settings["pace"], pack_of(settings.rules)
widgets.choice(settings, "section")


def what_is_known() -> Dealing | None:
    """Draw the controls, and read them. None if nothing has been entered yet."""
    match settings["mode"]:
        case "aces":
            aces = (3 * run.rules.suits + 3) // 4 if settings["aces"] is None else settings["aces"]
            choices = {count: str(count) for count in sorted({*range(run.rules.suits + 1), aces})}
            binding = widgets.bound("aces", aces, lambda count: settings.change(aces=count))
            widgets.buttons(f"How many of the {pack.top_cards} do I hold?", choices, binding, show_label=True)
            return odds.given_aces(pack, aces)
        case "weight":
            if settings["weight"] is None:
                weights = counting.weights(pack)[0]
                settings.fill(weight=weights[len(weights) * 2 // 3].item())
            with st.container(width=220):
                widgets.number_setting(settings, "weight")
            st.caption(
                "Count each card's value above or below the pack's average of "
                f"{sum(pack.cards) / len(pack.cards):.3g}, and add up."
            )
            return odds.given_weight(pack, settings["weight"])
        case "seen":
            card_picker.sequence(settings, "seen", pack)
            widgets.typing(settings, "seen", "K 4 A 9")
            widgets.send("Work out my chances")
            return odds.given_seen(pack, settings["seen"]) if settings["seen"].strip() else None
    widgets.typing(settings, "a", "A A K Q 10 7")
    with st.expander("Or tap how many of each card"):
        card_picker.counts(settings, "a", pack)
    widgets.typing(settings, "b", "2 3 J J")
    widgets.toggle(settings, "in_order")
    widgets.send("Work out my chances")
    a, b = settings["a"], settings["b"] if settings["b"].strip() else None
    return odds.given_hands(pack, a, b, settings["in_order"]) if a.strip() or b else None


def my_chances() -> None:
    modes = {"aces": f"My {pack.top_cards}", "seen": "First cards", "hand": "Whole hand", "weight": "Weight"}
    widgets.mode(settings, "I am player A, and I know…", modes)
    with st.container():
        try:
            if not (known := what_is_known()):
                st.write("Tap or type your cards to see your chances. Any number of cards will do.")
        except InputError as error:
            known = None
            text.notice(str(error))
    if not known:
        live.rest()
        return
    asked = replace(run, known=known)
    steps = odds.step_runs(asked)

    def draw(progress: Progress) -> None:
        summary: Summary = progress.results[0]
        name = f"{downloads.stem(run.rules, run.seed, summary.games)}_{odds_answer.slug(known)}"
        text.answer(odds_answer.answer(known, summary), odds_answer.rarity(known))
        text.figures(odds_answer.figures(summary, pace))
        with st.container():
            if isinstance(known, KnownHands):
                text.hands(known.pack, [("A's hand", known.a), ("B's hand", known.b)])
            elif isinstance(known, Seen):
                text.hands(known.pack, [("A's first cards", known.cards)])
        a, b = write_hands(known.deal(run.seed, 1))
        link = settings.fresh_link("replay", mode="own", a=a, b=b)
        st.page_link(
            router.script("replay"),
            label="Watch a sample game",
            icon=":material/play_circle:",
            query_params=link,
        )
        downloads.table(odds_answer.table(summary, pace), name, "odds", progress.running)
        if isinstance(known, Seen):
            st.header("How the odds moved", anchor=False)
            table = odds_answer.steps_table(known, [*progress.results[1:], summary])
            charts.show("steps", figures.steps(table), "A's win chance after each card seen")
            downloads.table(table, name, "card-by-card", progress.running)
        st.markdown(f"**The rules now.** {paragraph(run.rules, asked.own_pack)}")
        st.caption("Each game is dealt at random from all the deals that fit what you know.")

    live.show([asked, *steps], draw, run.seed)


def what_predicts(progress: Progress) -> None:
    summary, curve, sample = progress.results
    running, name = progress.running, downloads.stem(run.rules, run.seed, summary.games)
    # The fit is not additive, so it waits until its games are all played.
    fitted = sample.games == study.games or not running
    findings = sample.findings if fitted else None
    too_few = (
        "Too few of these games have a winner to fit a predictor."
        if fitted
        else "Playing the games to fit on…"
    )
    text.answer(predictors.league_leader(findings.league) if findings else too_few)

    st.header("Deck weight, from end to end", anchor=False)
    table = curves.curve_table(pack, curve, stats.fit_line(summary.by("weight")))
    st.write(curves.curve_sentence(pack, table))
    charts.show("curve", figures.weight_curve(table), "A's win chance at every deck weight")
    st.caption(
        "Deck weight is how much stronger A's hand is than an even share. Every weight gets the same "
        "number of games here, however rare it is. The straight line is fitted to ordinary deals, as in "
        "Haqq-Misra's article, and the lower panel counts the deals of each weight exactly."
    )
    downloads.table(table, name, "weight-curve", running)

    st.header(f"The {pack.top_cards}", anchor=False)
    table = tables.wins(summary, "aces")
    st.write(curves.aces_sentence(pack, table))
    charts.show(
        "aces",
        figures.aces(table, f"{pack.top_cards.capitalize()} dealt to A"),
        "A's win chance by aces held",
    )
    downloads.table(table, name, "aces", running)

    if findings:
        st.header("What each card is worth", anchor=False)
        st.write(findings.best_card)
        charts.show("worth", figures.card_values(findings.card_values), "The fitted worth of each rank")
        st.caption(
            "A logistic fit of winning on the count of each rank. A hand's size is fixed, so each card "
            f"is valued against holding the {findings.reference} instead, at even odds. The dashed line "
            "is deck weight's own scale, fitted the same way."
        )
        downloads.table(findings.card_values, name, "card-values", running)
        st.header("The league of predictors", anchor=False)
        text.grid(predictors.league_in_words(findings.league), "Predictor")
        st.caption(
            f"Fitted on {findings.fitted_on:,} games and scored on {findings.tested_on:,} others. The "
            "Brier score is the mean squared miss of the chance given, so lower is better."
        )
        downloads.table(findings.league, name, "predictors", running)
        st.header("A rule of thumb for the table", anchor=False)
        st.write(findings.rule_of_thumb)
    st.markdown(f"**The rules now.** {paragraph(run.rules)}")


if settings["section"] == "chances":
    my_chances()
else:
    study = predictors.Study.of(run)
    live.show([run, curves.curve_run(run, settings.most_games), study], what_predicts, run.seed)
page.end()
