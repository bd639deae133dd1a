import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import strategies
from tests.pages import Page
from war import InputError, Rules
from war.game.rules import OPTIONS
from war.ui import links, provenance
from war.ui.page_settings import Typed, Variant


@given(strategies.rules, strategies.seeds, st.sampled_from(list(links.PAGE_SETTINGS)), st.data())
def test_a_link_restores_everything_on_its_page(rules, seed, page, data):
    settings = links.PAGE_SETTINGS[page]
    values = {"rules": rules, "seed": seed, "games": 12_345, "pace": 1.5, "asked": 20_000, "open": "wars"}
    values |= {"only": "lengths", "embed": "true"}
    values["mode"] = data.draw(st.sampled_from(list(settings.modes)))
    for name in settings.active(values["mode"]):
        option = settings.options[name]
        kinds = {Typed: st.text(max_size=20), Variant: strategies.rules}
        plain = st.integers(*option.span) if option.span else st.sampled_from([*option.choices] or [None])
        values[name] = data.draw(kinds.get(type(option), plain))
    assert links.read_link(page, links.write_link(page, values)) == (values, [])


def test_defaults_are_left_out():
    assert all(links.write_link(page, {"rules": Rules()}) == {} for page in links.PAGE_SETTINGS)


@pytest.mark.parametrize(
    ("page", "query", "notice"),
    [
        ("explore", {"face_down": "99"}, "face_down cannot be '99'"),
        ("explore", {"games": "20M"}, "to 10,000,000"),
        ("explore", {"ranks": "64", "suits": "8"}, "at most 200"),
        ("explore", {"preset": "nowhere"}, "no preset called 'nowhere'"),
        ("explore", {"facedown": "3"}, "no setting called 'facedown'"),
        ("compare", {"v2": "shuffle=often"}, "In v2: shuffle cannot be 'often'"),
        ("replay", {"example": "spivey", "a": "A"}, "'example' cannot be used together with 'a'"),
    ],
)
def test_a_bad_value_is_named_and_the_rest_applies(page, query, notice):
    values, (told,) = links.read_link(page, query | {"shuffle": "pile", "seed": "9", "fbclid": "x"})
    assert notice in told
    assert (values["rules"], values["seed"]) == (Rules(shuffle="pile"), 9)


def test_the_host_may_lower_the_number_of_games(monkeypatch):
    monkeypatch.setenv("WAR_MAX_GAMES", "50k")
    values, (notice,) = links.read_link("explore", {"games": "1M"})
    assert values["games"] == 50_000
    assert "to 50,000" in notice
    assert links.write_link("explore", values) == {"games": "50000"}
    monkeypatch.setenv("WAR_MAX_GAMES", "plenty")
    with pytest.raises(InputError, match="WAR_MAX_GAMES cannot be 'plenty'"):
        links.shared_options()


@given(strategies.rules, strategies.seeds)
def test_file_names_are_short_and_plain(rules, seed):
    name = provenance.stem(rules, seed, 10**7)
    assert len(name) <= 160
    assert name.replace("_", "").replace("-", "").isalnum()


@pytest.mark.parametrize(
    "link",
    [
        *(f"/{page}?{name}=zzyzx" for page in ("explore", "replay") for name in links.ON_EVERY_PAGE),
        "/?open=more-figures.zzyzx",
        "/?ours=zzyzx",
        "/compare?section=map&across=ranks&across_values=3,4&down_values=zzyzx",
    ],
)
def test_a_bad_value_that_only_the_page_can_judge_gets_a_notice(link):
    name = link.rpartition("&")[2].rpartition("?")[2].partition("=")[0]
    (notice,) = Page(f"{link}&games=20").drawing.notices
    assert "zzyzx" in notice or name in notice


@pytest.mark.parametrize("page", links.PAGE_SETTINGS)
def test_every_setting_that_is_not_free_text_refuses_a_bad_value(page):
    options = {**OPTIONS, **links.shared_options(), **links.PAGE_SETTINGS[page].options}
    for name in [name for name, option in options.items() if not isinstance(option, Typed)]:
        (notice,) = links.read_link(page, {name: "zzyzx"})[1]
        assert name in notice
