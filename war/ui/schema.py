"""What the browser must know to edit an address by itself. `static/edits.js` reads it."""

from functools import cache
from typing import Any
from urllib.parse import urlencode

from war.game.options import GAMES, PACE, SEED, Option, as_text
from war.game.presets import CATALOGUE
from war.game.rules import OPTIONS, changes
from war.ui import links
from war.ui.compare.settings import VARIANT_NAMES
from war.ui.page_settings import PageSettings, Typed


def _defaults(options: dict[str, Option]) -> dict[str, str]:
    return {name: as_text(option.default) for name, option in options.items() if option.default is not None}


def _page(settings: PageSettings) -> dict[str, Any]:
    options = {
        **OPTIONS,
        "games": GAMES,
        "seed": SEED,
        "pace": PACE,
        **settings.options,
        **links.ON_EVERY_PAGE,
    }
    defaults, quiet = _defaults(options), ["open", *settings.quiet]
    same_games = {*quiet, *settings.views, "asked", "only", "embed"}
    return {
        "names": list(options),
        "markers": {name: defaults.pop(name, "") for name in settings.markers},
        "defaults": defaults,
        "typed": [name for name, option in settings.options.items() if isinstance(option, Typed)],
        "modes": settings.modes,
        "owners": settings.owners,
        "resets": {**settings.resets, "asked": [name for name in options if name not in same_games]},
        "questions": settings.questions,
        "quiet": quiet,
    }


@cache
def schema() -> dict[str, Any]:
    return {
        "pages": {page: _page(settings) for page, settings in links.PAGE_SETTINGS.items()},
        "rules": list(OPTIONS),
        "ruleDefaults": _defaults(OPTIONS),
        "presets": {name: urlencode(changes(preset.rules)) for name, preset in CATALOGUE.items()},
        "shared": links.SHARED,
        "variants": VARIANT_NAMES,
    }
