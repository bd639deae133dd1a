"""Compare: house rules side by side, the map, bedtime and strategy."""

from war.ui import router

router.guard()

from dataclasses import replace
from functools import partial

import streamlit as st

from war.analysis import tables, words
from war.analysis.compare import bedtime, rule_map, side_by_side, strategy
from war.analysis.compare.comparison import MOST_VARIANTS, Comparison, differences_in_words
from war.game.rules import Rules, idle_options
from war.game.text.describe import count_of, paragraph, variant_names
from war.runs.scheduler import Progress
from war.ui import charts, controls, downloads, figures, links, live, page, text, variant_views, widgets

TITLES = {
    "variants": "Which rules are quickest?",
    "map": "What do the two main rules do?",
    "bedtime": "Will it end before bedtime?",
    "strategy": "Does War have a strategy?",
}
settings = page.begin("compare")
run, pace, section = settings.run, settings["pace"], settings["section"]
page.heading(settings, TITLES[section], has_rules=section != "variants")
controls.sidebar(settings, "Each variant's rules are set on the page." if section == "variants" else None)
widgets.choice(settings, "section")
name = downloads.stem(run.rules, run.seed, run.games)


def explore_address(rules: Rules) -> str:
    return links.href("explore", settings.fresh_link("explore", rules=rules))


def keep(variants: list[Rules]) -> None:
    settings.change(
        **dict.fromkeys(links.VARIANT_NAMES) | dict(zip(links.VARIANT_NAMES, variants, strict=False))
    )


def editor(variants: list[Rules], names: list[str]) -> None:
    def edit(place: int, rules: Rules) -> None:
        variants[place] = rules
        keep(variants)

    with st.container(horizontal=True, gap="xsmall"):
        for place, (rules, label) in enumerate(zip(variants, names, strict=True)):
            with st.popover(label, icon=":material/edit:", key=f"edit-{place}-of-{len(variants)}", wrap=True):
                rule_controls = controls.RuleControls(f"variant-{place}", rules, partial(edit, place))
                rule_controls.preset()
                rule_controls.main()
                with st.expander("More rules"):
                    rule_controls.others()
                others = variants[:place] + variants[place + 1 :]
                st.button(
                    "Remove this variant",
                    f"remove-{place}",
                    on_click=keep,
                    args=(others,),
                    disabled=len(others) < 2,
                )
        if len(variants) < MOST_VARIANTS:
            more = side_by_side.with_alternatives(variants, len(variants) + 1)
            st.button("Add a variant", icon=":material/add:", on_click=keep, args=(more,))


def variants_side_by_side() -> None:
    chosen = [settings[variant] for variant in links.VARIANT_NAMES if settings[variant]]
    variants = (
        side_by_side.with_alternatives(chosen, 2)
        if chosen
        else side_by_side.with_alternatives([run.rules], 3)
    )
    names, comparison = variant_names(variants), Comparison.of(variants, run.seed, run.games)
    editor(variants, names)

    def draw(progress: Progress) -> None:
        result, running = progress.results[0], progress.running
        file = f"war_{len(variants)}-variants_seed-{run.seed}_{result.games}-games"
        text.answer(
            side_by_side.quickest(result.summaries, names, pace),
            *differences_in_words(comparison, result, names),
        )
        st.header("Length of a game", anchor=False)
        with st.container():
            if any(summary.ended for summary in result.summaries):
                widgets.choice(settings, "unit")
                variant_views.key(names)
                unit = settings["unit"]
                lengths = side_by_side.overlaid_lengths(result.summaries, names, unit, pace)
                for column, within in zip(st.columns(2), (False, True), strict=True):
                    with column:
                        about = (
                            "Share of games finished within a length" if within else "Games by their length"
                        )
                        charts.show(
                            f"overlay-{within}", figures.overlaid_lengths(lengths, unit, within), about
                        )
                st.caption(
                    "Shares are of all games, so a variant whose games may never end stays short of 100%."
                )
                downloads.table(lengths, file, f"length-in-{unit}", running)
            else:
                st.write("No game ended, so there are no lengths to draw.")
        st.header("The figures", anchor=False)
        table = side_by_side.figures_table(comparison, result, names, pace)
        text.grid(side_by_side.in_words(table))
        st.caption(
            "Lengths and wars cover the games that ended. “Never end” counts proved loops, and games "
            "still going after a million turns. Variants with the same pack play the same deals. "
            "Where won cards are shuffled, luck alone changes the winner of many a deal."
            + (" On a small screen, slide the table sideways." if len(names) > 3 else "")
        )
        downloads.table(table, file, "figures", running)
        st.header("How far the deal decides it", anchor=False)
        variant_views.key(names)
        for column, measure in zip(st.columns(2), ("weight", "advantage"), strict=True):
            wins = side_by_side.stacked(
                [tables.wins(summary, measure) for summary in result.summaries], names
            )
            with column:
                charts.show(
                    f"overlay-{measure}", figures.overlaid_wins(wins, measure), f"A's win chance by {measure}"
                )
                downloads.table(wins, file, measure, running)
        st.caption(
            "Deck weight is how much stronger A's hand is than an even share. Initial advantage is A's "
            "lead in turns after the first pass. Values with under 100 games are in the tables only."
        )
        with st.expander("Each variant's rules in full"):
            for label, rules in zip(names, variants, strict=True):
                st.markdown(f"**{label}.** {paragraph(rules)}")

    live.show([comparison], draw, run.seed)


def whole_map() -> None:
    widgets.menu_setting(settings, "figure")
    runs, figure = rule_map.map_runs(run), side_by_side.YARDSTICKS[settings["figure"]]

    def draw(progress: Progress) -> None:
        table = rule_map.map_table(runs, progress.results, settings["figure"], pace)
        text.answer(rule_map.map_range(runs, table, figure), "Choose a cell to explore its rules.")
        variant_views.heat_map(table, figure, [explore_address(cell.rules) for cell in runs])
        st.caption(
            f"Each cell plays {count_of(runs[0].games, 'game')} of your rules, with another face-down "
            f"count and shuffling. {paragraph(run.rules)}"
        )
        downloads.table(table, name, f"map-of-{settings['figure']}", progress.running)

    live.show(runs, draw, run.seed)


def by_bedtime() -> None:
    with st.container(horizontal=True, wrap=False, width=440):
        widgets.number_setting(settings, "minutes", 5)
        widgets.number_setting(settings, "pace", 0.5, key="bedtime-pace")
    minutes, changes = settings["minutes"], bedtime.single_changes(run.rules)
    cards = bedtime.cards_in(minutes, pace)
    runs, limits = (
        [replace(run, rules=rules) for rules in changes.values()],
        bedtime.limit_runs(run, cards),
    )

    def draw(progress: Progress) -> None:
        summaries, limited = progress.results[: len(runs)], progress.results[len(runs) :]
        table = bedtime.bedtime_table(list(changes), summaries, cards)
        text.answer(*bedtime.bedtime_advice(table, minutes))
        with st.container():
            found = bedtime.fitting_limit(limits, limited, cards)
            if bedtime.fits(summaries[0], cards):
                st.write("No turn limit is needed.")
            elif found:
                limit, share = found[0].rules.turn_limit, found[1]
                st.write(
                    f"Or keep your rules and **stop after {count_of(limit, 'turn')}**, when whoever holds "
                    f"more cards wins. Then {words.chance(share)} of games finish in time."
                )
                link = settings.fresh_link("explore", rules=found[0].rules)
                st.page_link(
                    router.script("explore"),
                    label="Explore that turn limit",
                    icon=":material/arrow_forward:",
                    query_params=link,
                )
            else:
                st.write("No turn limit fits reliably into so short a time.")
        st.header(f"Chance of finishing within {count_of(minutes, 'minute')}", anchor=False)
        addresses = {change: explore_address(rules) for change, rules in changes.items()}
        variant_views.ranking(table, addresses, next(iter(changes)))
        st.caption(f"Each line is one change to your rules. {paragraph(run.rules)}")
        downloads.table(table, name, f"bedtime-{minutes}-minutes-at-{pace:g}s", progress.running)

    live.show(runs + limits, draw, run.seed)


def pick_up_habits() -> None:
    if "a_pickup" in idle_options(run.rules):
        live.rest()
        text.answer(
            "With a shuffled side pile, the order in which you pick up your cards makes no difference."
        )
        mixed = replace(run.rules, shuffle="trick")
        st.button(
            "Put won cards under the hand instead",
            on_click=lambda: settings.change(rules=mixed),
            type="primary",
        )
        return
    runs = strategy.habit_runs(run)

    def draw(progress: Progress) -> None:
        text.answer(
            strategy.best_habit(run.rules, runs, progress.results),
            "War is said to have no strategy, but the order in which you put won cards under your hand is "
            "yours to choose. Here A keeps one habit while B follows the table's rule.",
        )
        table = strategy.habit_table(runs, progress.results)
        variant_views.key(list(strategy.HABITS.values()))
        charts.show("habits", figures.habits(table), "A's win chance for each habit, by cards face down")
        st.caption(f"{paragraph(replace(run.rules, a_pickup='same'))}")
        downloads.table(table, name, "habits", progress.running)

    live.show(runs, draw, run.seed)


{"variants": variants_side_by_side, "map": whole_map, "bedtime": by_bedtime, "strategy": pick_up_habits}[
    section
]()
page.end()
