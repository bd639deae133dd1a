"""Replay: watch any game, or a deal of your own."""

from war.ui import router

router.guard()

from war.ui import parts, screen
from war.ui.replay import choosing
from war.ui.replay.sections import Sections
from war.ui.replay.viewing import view

settings = screen.begin("replay")
choice = choosing.chosen(settings)
viewing = view(settings, choice.game) if choice.game else None
notable_games, looking = choosing.notable_games(settings, choice, bool(viewing and viewing.running))
if viewing:
    page = Sections(settings, choice, viewing)
    answer = screen.Answer(
        lead=[page.answer(), page.card_table(), page.proof(), page.chart()],
        rest=[
            page.note(),
            page.rules_now(),
            page.tiles(),
            notable_games,
            page.deal(),
            page.whole_log(),
            page.data(),
        ],
        files=page.files,
        status=page.status(),
        running=viewing.running or looking,
        amend=choice.amend,
    )
else:
    answer = screen.Answer(parts.answer(choice.invitation), amend=choice.amend)
rules = choosing.panel(settings, choice, timed=bool(viewing and viewing.told))
screen.show(settings, "Watch a game", answer, rules=rules, ask=choosing.ask(settings, choice))
