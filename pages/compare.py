"""Compare: house rules side by side, one rule varied, and strategy."""

from dataclasses import replace

from war.ui import controls, pages, screen
from war.ui.compare import rule_map, strategy, variants
from war.ui.moved import moved
from war.ui.settings import Settings

SECTIONS = {"variants": variants, "map": rule_map, "strategy": strategy}


def draw(settings: Settings) -> screen.Drawing:
    if there := moved(settings.request):
        return pages.load(there.page)(Settings(there, settings.visitor))
    section, option = SECTIONS[settings["section"]].section(settings), settings.options["section"]
    here = replace(option, choices={name: option.choices[name] for name in SECTIONS})
    tabs = controls.choice("section", here, kind="war-sections")
    return screen.laid_out(
        settings, section.title, section.answer, rules=section.panel, ask=[tabs, section.ask]
    )
