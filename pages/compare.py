"""Compare: house rules side by side, the map, bedtime and strategy."""

from war.ui import router

router.guard()

from war.ui import controls, screen
from war.ui.compare import bedtime, rule_map, strategy, variants

SECTIONS = {"variants": variants, "map": rule_map, "bedtime": bedtime, "strategy": strategy}

settings = screen.begin("compare")
section = SECTIONS[settings["section"]].section(settings)
tabs = controls.choice("section", settings.options["section"], kind="war-sections")
screen.show(settings, section.title, section.answer, rules=section.panel, ask=[tabs, section.ask])
