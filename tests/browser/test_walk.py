"""An impatient visitor's seeded random walk over the real pages, held against a model of what they chose.

The model changes only what each action names, so any other setting that moves, on any page, fails the walk.
`WAR_WALKS=20 pytest tests/browser/test_walk.py` walks further.
"""

import os
import random
from dataclasses import dataclass, field, replace
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

import war
from tests.browser.actions import answer, copied_link, follow, press, settled, slow_down
from tests.pages import Page
from war.game.describe import paragraph
from war.game.rules import changes

FACE_DOWNS = {**{n: str(n) for n in range(11)}, "random": "1 to 3 at random", "rank": "The tied card's value"}
SHUFFLES = {"never": "Never shuffle", "trick": "Mix each trick", "pile": "Shuffle a side pile"}
SLIDERS = {"face_down": ("Face-down", FACE_DOWNS), "shuffle": ("Shuffling", SHUFFLES)}
VIEWS = {
    "Minutes": ("unit", "minutes"),
    "Turns": ("unit", None),
    "Finished within": ("view", "within"),
    "Log scale": ("view", "log"),
    "Lengths": ("view", None),
}
PATHS = {"Explore": "/", "Replay": "/replay", "Compare": "/compare", "Odds": "/odds"}
WITH_RULES = ("Explore", "Replay", "Odds")
FEW, LONG = 10, 10_000_000
QUESTIONS = {
    "Compare": ("Side by side", "Vary a rule", "Strategy"),
    "Odds": ("Head start", "Comebacks", "What predicts a win"),
}
SECTIONS = {"Vary a rule": "map", "Strategy": "strategy", "Head start": "head-start"}
SECTIONS |= {"Comebacks": "comebacks", "What predicts a win": "predictors"}
OWN = {"Compare": "v1=american&v2=default&minutes=30", "Odds": "seen=A+K", "Replay": "game=3&speed=5"}
"""How the visitor has left the other pages before the walk begins."""
PAUSES = (0, 0, 0, 0, 0.05, 0.3, 0.3, 1.5)


@dataclass(frozen=True)
class Entry:
    page: str = "Explore"
    rules: war.Rules = field(default_factory=war.Rules)
    games: int = FEW
    own: tuple = ()
    replaced: tuple | None = field(default=None, compare=False)  # Its page, before a link led here.

    @property
    def query(self):
        return changes(self.rules) | {"games": str(self.games)} | dict(self.own)


def edited(own, name, value):
    return tuple(sorted((name, value) for name, value in (dict(own) | {name: value}).items() if value))


class Visitor:
    """Does each thing both to the page and to a model of the browser's history."""

    def __init__(self, page, seed):
        self.page, self.chance, self.done = page, random.Random(seed), []
        self.history, self.place = [Entry()], 0
        self.left = {name: tuple(sorted(parse_qsl(query))) for name, query in OWN.items()}

    @property
    def now(self):
        return self.history[self.place]

    def choose(self, replaced=None, **values):
        if (entry := replace(self.now, replaced=replaced, **values)) != self.now:
            self.left[self.now.page] = self.now.own
            self.history[self.place + 1 :] = [entry]
            self.place += 1

    def slider(self, label):
        return self.page.locator(".war-rules").get_by_role("slider", name=label)

    def slide(self):
        name, step = self.chance.choice(list(SLIDERS)), self.chance.choice((1, -1))
        label, values = SLIDERS[name][0], list(SLIDERS[name][1])
        self.slider(label).press("ArrowRight" if step > 0 else "ArrowLeft")
        place = min(max(values.index(getattr(self.now.rules, name)) + step, 0), len(values) - 1)
        self.choose(rules=replace(self.now.rules, **{name: values[place]}))

    def games(self):
        games = FEW if self.now.games == LONG else LONG
        self.slider("Simulated games").press("Home" if games == FEW else "End")
        self.choose(games=games)

    def preset(self):
        name, panel = self.chance.choice(list(war.PRESETS)), self.page.locator(".war-rules")
        if not panel.get_by_role("combobox", name="Start from").is_visible():
            panel.get_by_text("More rules").click()
        panel.get_by_role("combobox", name="Start from").select_option(name)
        self.choose(rules=replace(war.PRESETS[name], players=self.now.rules.players))

    def players(self):
        count = self.chance.choice((2, 3, 4))
        press(self.page.locator(".war-rules").get_by_role("group", name="Players"), str(count))
        self.choose(rules=replace(self.now.rules, players=count))

    def section(self):
        label = self.chance.choice(QUESTIONS[self.now.page])
        press(self.page.locator(".war-sections"), label)
        self.choose(own=edited(self.now.own, "section", SECTIONS.get(label)))

    def shorter(self):
        follow(self.page, "Need it shorter?")
        self.choose(page="Odds", own=(("minutes", "15"), ("played", "0")), replaced=self.left["Odds"])

    def view(self):
        label = self.chance.choice(list(VIEWS))
        press(self.page.locator(".war-lead"), label)
        self.choose(own=edited(self.now.own, *VIEWS[label]))

    def switch(self):
        page = self.chance.choice([page for page in PATHS if page != self.now.page])
        follow(self.page.get_by_role("navigation"), page)
        self.choose(page=page, own=self.left.get(page, ()))

    def travel(self, step):
        self.page.go_back() if step < 0 else self.page.go_forward()
        undone = self.now.replaced if step < 0 else None
        self.left[self.now.page] = self.now.own if undone is None else undone
        self.place += step

    def back(self):
        self.travel(-1)

    def forward(self):
        self.travel(1)

    def reload(self):
        self.page.reload()
        expect(self.page.get_by_role("navigation")).to_be_visible()
        slow_down(self.page, self.chance.choice((0, 0.4)))

    def act(self):
        moves = [self.switch] * 3 + [self.reload]
        moves += [self.slide] * 5 + [self.preset, self.players] if self.now.page in WITH_RULES else []
        moves += [self.section] * 2 if self.now.page in QUESTIONS else []
        moves += [self.view] * 3 + [self.games, self.shorter] * 2 if self.now.page == "Explore" else []
        moves += [self.back] * 3 if self.place else []
        moves += [self.forward] * 3 if self.place + 1 < len(self.history) else []
        move = self.chance.choice(moves)
        move()
        self.done.append((move.__name__, self.now.page, self.now.query))
        self.page.wait_for_timeout(1000 * self.chance.choice(PAUSES))


def check(page, now):
    """The address, the controls, the rules sentence and the answer all agree with the model."""
    if now.games == LONG:
        expect(page.locator(".war-page")).not_to_have_attribute("data-state", "stale")
    else:
        settled(page)
    link = urlsplit(page.url)
    assert (link.path, dict(parse_qsl(link.query))) == (PATHS[now.page], now.query)
    expect(page.locator("nav [aria-current=page]")).to_have_text(now.page)
    expect(page.locator(".war-notice")).to_have_count(0)
    if now.page in WITH_RULES:
        for name, (label, shown) in SLIDERS.items():
            slider = page.locator(".war-rules").get_by_role("slider", name=label)
            expect(slider).to_have_attribute("aria-valuetext", shown[getattr(now.rules, name)])
        if now.page != "Odds" or now.rules.players == 2:
            expect(page.locator(".war-page")).to_contain_text(paragraph(now.rules))
    if now.page == "Explore":
        for label, (name, value) in VIEWS.items():
            chosen = str(dict(now.own).get(name) == value).lower()
            button = page.locator(".war-lead").get_by_role("button", name=label, exact=True)
            expect(button).to_have_attribute("aria-pressed", chosen)
        expect(page.locator(".war-status")).to_contain_text(f"{now.games:,} games")
    if now.page == "Explore" and now.games == FEW:
        expect(answer(page)).to_have_text(Page(f"/?{now.rules.query}&games={FEW}").answer)


def check_other_pages(page, visitor):
    """Each tab leads to its page as that was left, under the present rules."""
    for name in PATHS.keys() - {visitor.now.page}:
        link = page.get_by_role("navigation").get_by_role("link", name=name).get_attribute("href")
        as_left = replace(visitor.now, own=visitor.left.get(name, ()))
        assert dict(parse_qsl(urlsplit(link).query)) == as_left.query, name


@pytest.mark.parametrize("seed", range(int(os.environ.get("WAR_WALKS", 2))))
def test_the_page_always_agrees_with_what_was_chosen(visit, address, seed):
    page, afresh = visit(f"{address}/?games={FEW}"), visit(address)
    for name, query in OWN.items():
        page.goto(f"{address}{PATHS[name]}?games={FEW}&{query}")
        settled(page)
        follow(page.get_by_role("navigation"), "Explore")
    visitor = Visitor(page, seed)
    slow_down(page, 0.4 * (seed % 2))
    try:
        for _ in range(6):
            for _ in range(visitor.chance.randint(2, 6)):
                visitor.act()
            check(page, visitor.now)
            check_other_pages(page, visitor)
            assert copied_link(page) == page.url
            afresh.goto(page.url)
            check(afresh, visitor.now)
            if visitor.now.games == FEW:
                assert answer(afresh).inner_text() == answer(page).inner_text()
    finally:
        print(*visitor.done, sep="\n")
