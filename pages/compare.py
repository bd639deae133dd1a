"""Compare: house rules side by side, the map, bedtime and strategy."""

from war.ui import controls, screen
from war.ui.compare import bedtime, rule_map, strategy, variants
from war.ui.settings import Settings

SECTIONS = {"variants": variants, "map": rule_map, "bedtime": bedtime, "strategy": strategy}


def draw(settings: Settings) -> screen.Drawing:
    section = SECTIONS[settings["section"]].section(settings)
    tabs = controls.choice("section", settings.options["section"], kind="war-sections")
    return screen.laid_out(
        settings, section.title, section.answer, rules=section.panel, ask=[tabs, section.ask]
    )
