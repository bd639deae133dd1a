"""What a function takes from a link to the dashboard. The pages' own declarations say what is a question."""

from collections.abc import Collection

from war.commands.job import Linked
from war.game.errors import InputError
from war.ui import links

_PAGES = [links.PAGE_SETTINGS[page] for page in ("odds", "replay", "compare", "explore", "published")]
_SECTIONS = {
    section: page
    for page in _PAGES
    if "section" in page.options
    for section in page.options["section"].choices
}
_NOT_RULES = {"games", "seed", "pace", *links.ON_EVERY_PAGE}.union(*(page.options for page in _PAGES))
_LOOKS = {name for page in _PAGES for name in (*page.views, *page.quiet)}
_QUESTIONS = {
    name: section
    for page in reversed(_PAGES)
    for section, names in reversed([*page.questions.items()])
    for name in names
    if name not in _LOOKS
}
"""The settings that make a question of their own, each with the first section that asks it."""
_FUNCTIONS = {"chances": "odds", "": "replay", "variants": "compare", "map": "vary"}
"""By section. Any other has only its tables and charts."""


def from_link(text: str, keywords: Collection[str]) -> Linked:
    """Where a page would give a notice and go on, this refuses.

    So it does a question that none of the `keywords` takes, since passing over that would answer another.
    """
    page, given, notices = links.Link.from_text(text)
    if notices:
        raise InputError(notices[0])
    first_section = links.defaults(page).get("section", page) if page in links.PAGE_SETTINGS else ""
    opens = given.get("section", first_section)
    others = [name for name in given if name not in keywords]
    _refuse_other_questions(opens, others)
    if opens == "bedtime":
        given.setdefault("minutes", str(links.defaults("compare")["minutes"]))
    rules = [name for name in others if name not in _NOT_RULES and not name.startswith(links.TRACKERS)]
    empty_boxes = [name for name in links.LONG_SETTINGS if not given.get(name, "").strip()]
    values = {name: given[name] for name in keywords if name in given and name not in empty_boxes}
    return Linked({name: given[name] for name in rules}, values, opens, given)


def _refuse_other_questions(section: str, names: list[str]) -> None:
    """A page's link also remembers the settings of its other sections. Those ask nothing."""
    page = _SECTIONS.get(section)
    remembered = page.options.keys() - page.questions.get(section, ()) if page else set()
    for name in names:
        if name in _QUESTIONS and name not in remembered:
            function = "simulate" if name == "played" else _FUNCTIONS.get(_QUESTIONS[name], "table")
            raise InputError(f"The link's {name} cannot be used here. It is a question for war.{function}.")
