"""What the browser must know to edit an address by itself. `static/edits.js` reads it."""

import json
from functools import cache
from typing import Any
from urllib.parse import urlencode

from war.game.options import GAMES, PACE, SEED, Option, as_text
from war.game.presets import CATALOGUE
from war.game.rules import OPTIONS, changes
from war.ui import links


def _defaults(options: dict[str, Option]) -> dict[str, str]:
    return {name: as_text(option.default) for name, option in options.items() if option.default is not None}


def _page(settings: links.PageSettings) -> dict[str, Any]:
    options = {
        **OPTIONS,
        "games": GAMES,
        "seed": SEED,
        "pace": PACE,
        **settings.options,
        **links.ON_EVERY_PAGE,
    }
    defaults = _defaults(options)
    return {
        "names": list(options),
        "markers": {name: defaults.pop(name, "") for name in settings.markers},
        "defaults": defaults,
        "typed": [name for name, option in settings.options.items() if isinstance(option, links.Typed)],
        "modes": settings.modes,
        "owners": settings.owners,
        "resets": {**settings.resets, "asked": [name for name in options if name not in links.KEEP_THE_RUN]},
    }


@cache
def schema() -> str:
    presets = {name: urlencode(changes(preset.rules)) for name, preset in CATALOGUE.items()}
    return json.dumps(
        {
            "pages": {page: _page(settings) for page, settings in links.PAGE_SETTINGS.items()},
            "rules": list(OPTIONS),
            "ruleDefaults": _defaults(OPTIONS),
            "presets": presets,
            "shared": links.SHARED,
            "quiet": links.QUIET,
            "variants": links.VARIANT_NAMES,
        },
        separators=(",", ":"),
    )
