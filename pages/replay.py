"""Replay: watch any game, or a deal of your own."""

from war.ui import live, parts, screen
from war.ui.replay import choosing
from war.ui.replay.sections import Sections
from war.ui.replay.viewing import play_behind, view
from war.ui.settings import Settings


def draw(settings: Settings) -> screen.Drawing:
    choice = choosing.chosen(settings)
    viewing = view(settings, choice.game) if choice.game else None
    if viewing:
        behind = play_behind(settings, viewing, choice.dealt)
        page = Sections(settings, choice, viewing, behind)
        answer = screen.Answer(
            lead=[page.answer(), page.card_table(), page.proof()],
            rest=[
                page.charts(),  # They come and go, which in the lead would move the rules under a finger.
                page.note(),
                page.tiles(),
                page.rules_now(),
                choice.dealt and choosing.notable_games(settings, behind.summary),
                page.deal(),
                page.whole_log(),
                page.data(),
            ],
            status=page.status(),
            running=viewing.running or behind.progress.running,
            amend=choice.amend,
            out_of_time=behind.progress.out_of_time,
        )
    else:
        live.rest(settings)
        answer = screen.Answer(parts.answer(choice.invitation), amend=choice.amend)
    rules = choosing.panel(settings, choice, timed=bool(viewing and viewing.told))
    return screen.laid_out(settings, "Watch a game", answer, rules=rules, ask=choosing.ask(settings, choice))
