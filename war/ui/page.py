"""What every page starts and ends with."""

import streamlit as st

from war.game.errors import InputError
from war.game.presets import CATALOGUE, preset_name
from war.game.rules import Rules
from war.ui import components, links, router, text
from war.ui.state import Settings
from war.version import __version__

HOW_TO_PLAY = """
1. Shuffle the pack and deal it all out between two players, **A** and **B**. Nobody looks at their cards.
2. Both turn up their top card. The higher card wins both, and they go under the winner's hand. Aces are
   high, and suits do not matter. That is one **turn**.
3. A tie means **war**: each player lays some cards face down and one face up, and the higher face-up card
   takes everything. Another tie makes it a double war.
4. Whoever runs out of cards loses.

Families differ on the details, and the details change how long a game lasts. You can set them all here.
"""


def begin(page: str) -> Settings:
    """Read the link, and draw the menu of pages."""
    try:
        settings = Settings(page)
    except InputError as error:
        text.notice(str(error))
        st.stop()
    components.prepare()
    with st.container(horizontal=True, gap=None, key="pages"):
        for name in links.PAGE_SETTINGS:
            st.page_link(router.script(name), label=name.title(), query_params=settings.link(name))
    return settings


def heading(settings: Settings, title: str, has_rules: bool = True) -> None:
    """The title, the toolbar and any notice about the link."""
    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
        st.title(title, anchor=False, width="content")
        components.mount(
            "toolbar", "toolbar", {"opens": "Change the rules" if has_rules else "Settings"}, width="content"
        )
    if settings.notices:
        text.notice("Part of this link could not be used. The rest still applies.", *settings.notices[:8])
    else:
        st.empty()  # Holds the place, so that the charts below are not remounted when a notice goes.


def how_to_play(rules: Rules) -> None:
    with st.expander("New to War? How it is played"):
        st.markdown(HOW_TO_PLAY)
        if name := preset_name(rules):
            preset = CATALOGUE[name]
            st.markdown(
                f"**{preset.title}**\n- *Its source states:* {preset.stated}\n- *We assumed:* "
                f"{preset.assumed}"
            )


def end() -> None:
    st.caption(
        f"War Lab {__version__}. Every figure is computed from the games played here, and every interval "
        "or ± is 95%. To cite a result, give its link: it always opens on the same games."
    )
