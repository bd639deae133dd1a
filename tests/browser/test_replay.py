"""The card table shows the address's turn, and keeps the ending to itself."""

import re
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

import war
from tests.browser.actions import (
    answer,
    clipped,
    copied_link,
    download,
    follow,
    polls_held,
    press,
    settled,
    slide,
    slow_down,
    type_into,
)

GAME = "/replay?games=1000&game=284"  # B wins in 245 turns.
LOW = (900, 600)  # The charts lie out of sight, and so cost no time to draw.
HIDDEN_CARDS = """[...document.querySelectorAll('.war-card :is(i, small)')].filter((name) => {
    const { left, right, top, bottom } = name.getBoundingClientRect();
    const onTop = (x) => document.elementFromPoint(x, (top + bottom) / 2).closest('.war-card');
    return [left + 1, right - 1].some((x) => onTop(x) !== name.parentElement);
}).map((name) => name.textContent)"""


def query(link):
    return dict(parse_qsl(urlsplit(link).query))


def turn_box(page):
    return page.get_by_role("spinbutton", name="Turn", exact=True)


def shows_turn(page, turn):
    expect(page.locator(".war-log li").first).to_contain_text(f"Turn {turn}:")
    expect(turn_box(page)).to_have_value(str(turn))
    expect(page).to_have_url(re.compile(rf"turn={turn}\b"))


def counts(page):
    return page.locator(".war-stack b")


def open_hands(page):
    return page.locator(".war-open-hands ol")


def upload(page, name, data):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def test_type_a_deal_step_through_it_and_reopen_its_link(visit, address):
    page = visit(f"{address}/replay?face_down=1&shuffle=never&games=1000", *LOW)
    press(page, "My own deal")
    expect(answer(page)).to_contain_text("Type each hand")
    type_into(page, "A's cards", "A♠ 7 2 X9")
    type_into(page, "B's cards", "3, seven, 4, 5")
    expect(page.locator(".war-notice")).to_contain_text("'X9' (A's hand, card 4)")
    type_into(page, "A's cards", "A♠ 7 2 K")
    assert query(copied_link(page))["a"] == "A♠ 7 2 K"
    expect(answer(page)).to_have_text("Who will win?")
    expect(page.get_by_role("textbox", name="A's cards")).to_be_visible()

    press(page, "Step one turn")
    expect(counts(page)).to_have_text(["5", "3"])
    expect(page.locator(".war-won .war-face i")).to_have_text("A")
    press(page, "Next war")
    expect(page.locator(".war-call")).to_have_text("War! A takes 6 cards. A wins after 2 turns.")
    expect(page.locator(".war-down")).to_have_text(["2", "4"])
    expect(page.locator(".war-badge")).to_have_text(["Winner!", "Out"])
    expect(answer(page)).to_have_text("A wins after 2 turns.")
    press(page, "Back one turn")
    page.get_by_role("switch", name="Show every hand").check()
    expect(open_hands(page)).to_have_text(["72KA3", "745"])

    again = visit(page.url, *LOW)
    expect(counts(again)).to_have_text(["5", "3"])
    expect(open_hands(again)).to_have_text(["72KA3", "745"])
    expect(answer(again)).to_have_text("A wins after 2 turns.")


def test_stepping_needs_no_server_and_adds_no_history_and_back_restores_the_turn(visit, address):
    page = visit(address + GAME, *LOW)
    entries = page.evaluate("history.length")
    slow_down(page, 1)
    for _ in range(3):
        press(page, "Step one turn")
    page.get_by_role("combobox", name="Turns a second").select_option("15")
    assert page.url == f"{address}{GAME}&turn=3&speed=15"
    assert page.locator(".war-log li").first.inner_text().startswith("Turn 3:")
    assert page.evaluate("history.length") == entries
    press(page, "Play")
    press(page, "Pause")
    left = query(copied_link(page))["turn"]
    slide(page, "Face-down", "ArrowRight")
    settled(page)
    expect(counts(page)).to_have_text(["26", "26"])
    page.go_back()
    settled(page)
    shows_turn(page, left)


def test_a_link_copied_in_play_or_straight_after_typing_is_the_turn_on_screen(visit, address):
    # The first step also tidies this link.
    page = visit(f"{address}/replay?example=family&turn=150&speed=50&games=1k", *LOW)
    press(page, "Play")
    expect(page.locator(".war-log li").first).to_contain_text(re.compile(r"Turn [2-9]\d\d:"))
    on_screen = page.evaluate("""() => {
        document.querySelector('.war-copy').click();
        return document.querySelector('.war-log li').textContent;
    }""")
    expect(page.locator(".war-copy")).to_have_text("Link copied")
    assert on_screen.startswith(f"Turn {query(page.evaluate('navigator.clipboard.readText()'))['turn']}:")
    expect(page.locator(".war-copy")).to_have_text("Copy link")
    slow_down(page, 0.5)
    turn_box(page).fill("1234")
    assert query(copied_link(page))["turn"] == "1234"
    shows_turn(page, 1234)
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_a_turn_out_of_range_is_refused_without_giving_the_length_away(visit, address):
    page = visit(f"{address}{GAME}&turn=7", *LOW)
    turn_box(page).fill("9999")
    turn_box(page).blur()
    expect(page.locator(".war-turn .war-range")).to_have_text("This must be one of the game's turns.")
    assert "245" not in page.locator(".war-where").inner_html()
    shows_turn(page, 7)
    page.goto(f"{address}{GAME}&turn=9999")
    shows_turn(page, 245)
    expect(page.locator(".war-turn .war-range")).to_have_text(
        "There is no turn 9,999. This game's turns go from 0 to 245."
    )


def test_the_ending_shows_when_it_is_reached_or_asked_for_and_not_for_the_next_game(visit, address):
    page = visit(f"{address}{GAME}&turn=243&speed=15")
    assert "245" not in page.locator(".war-page").inner_text()
    expect(page.get_by_role("slider", name="Drag to a turn")).to_have_attribute("max", "400")
    press(page, "Play")
    expect(answer(page)).to_contain_text("B wins after 245 turns")
    expect(page.locator(".war-of")).to_have_text("of 245")
    assert query(page.url)["reveal"] == "true"
    press(page, "Hide the ending")
    expect(answer(page)).to_have_text("Game 284. Who will win?")
    expect(counts(page)).to_have_text(["26", "26"])

    press(page, "Show the ending")
    expect(page.locator(".war-exhibit h2").first).to_have_text("Who held the cards")
    settled(page)
    press(page, "Go to turn 166")
    shows_turn(page, 166)
    chart = page.locator(".war-chart").first
    chart.scroll_into_view_if_needed()
    expect(chart.locator(".plot-container")).to_be_visible()
    chart.click(position={"x": 52 + (chart.bounding_box()["width"] - 64) * 0.4, "y": 60})
    shows_turn(page, 98)
    page.get_by_role("spinbutton", name="Game number").fill("5")
    expect(answer(page)).to_have_text("Game 5. Who will win?")
    assert page.url == f"{address}/replay?games=1000&game=5&speed=15"


def test_the_charts_come_with_play_and_grow_with_the_table_and_so_does_their_picture(visit, address):
    page = visit(address + GAME, 1440, 1200)
    drawn = """(wanted) => [...document.querySelectorAll('.war-plot')].filter(({ data, layout }) =>
        data && `${Math.max(...data.flatMap(({ x }) => x))},${layout.xaxis.range[1]}` === wanted
    ).length === 2"""
    expect(page.locator(".war-exhibit")).to_have_count(0)
    press(page, "Step one turn")
    page.wait_for_function(drawn, arg="1,50")
    turn_box(page).fill("31")
    turn_box(page).press("Enter")
    turn_box(page).press("ArrowUp")
    page.wait_for_function(drawn, arg="32,50")
    settled(page)
    page.locator(".war-menu > summary").first.click()
    picture = download(page, page.get_by_role("button", name="SVG")).path().read_text()
    assert re.search(r'fill="#1f2623">▲</text><text[^>]*>Wars', picture)
    wars = {line["turn"] for line in war.replay(game=284)["log"] if line["result"] == "tie"}
    assert picture.count('class="point ') == len(wars & set(range(33))) > len(wars & set(range(32)))
    slow_down(page, 600)
    turn_box(page).fill("50")
    turn_box(page).press("Enter")
    page.wait_for_function(drawn, arg="50,100")
    press(page, "Start from the deal")
    page.wait_for_function(drawn, arg="0,50")


def test_buttons_pressed_before_the_next_game_has_come_apply_to_that_game(visit, address):
    page = visit(f"{address}/replay?games=1000", *LOW)  # Game 1 is the shorter.
    slow_down(page, 0.7)
    page.get_by_role("spinbutton", name="Game number").fill("284")
    press(page, "End")
    shows_turn(page, 245)
    page.go_back()
    expect(answer(page)).to_have_text("Game 1. Who will win?")
    page.go_forward()
    settled(page)
    shows_turn(page, 245)
    page.get_by_role("spinbutton", name="Game number").fill("5")
    press(page, "Next war")
    press(page, "Next war")
    shows_turn(
        page, sorted({line["turn"] for line in war.replay(game=5)["log"] if line["result"] == "tie"})[1]
    )


def test_an_endless_game_goes_round_and_its_proof_shows_the_same_hands_twice(visit, address):
    page = visit(f"{address}/replay?example=family&turn=570&speed=50", 390, 750)
    press(page, "Play")
    expect(page.locator(".war-log li").first).to_contain_text(re.compile(r"Turn [7-9]\d\d:"))
    hands = []
    for turn in (523, 575):
        press(page, f"After turn {turn}")
        shows_turn(page, turn)
        expect(open_hands(page).last).to_be_in_viewport()
        hands.append(open_hands(page).all_inner_texts())
    assert hands[0] == hands[1] == page.locator(".war-proof ol").all_inner_texts()[:2]
    expect(page.locator(".war-call")).to_contain_text("The hands are just as they were after turn 523.")
    turn_box(page).fill(str(540 + 10 * 52))
    turn_box(page).press("Enter")
    shows_turn(page, 1060)
    expect(page.locator(".war-call")).to_contain_text("as they were after turn 540.")
    page.locator(".war-chart").first.scroll_into_view_if_needed()
    page.wait_for_function("document.querySelector('.war-plot').layout?.shapes.at(-1).x0 === 540")


def test_a_long_game_can_be_watched_while_it_is_played_through(visit, address):
    rules = "ranks=50&suits=1&shuffle=never&pickup=a-first&turn_limit=100000"
    page = visit(f"{address}/replay?{rules}&games=1", *LOW)
    with polls_held(page):
        press(page, "Show the ending")
        expect(page.locator(".war-running")).to_contain_text("Playing it through")
        press(page, "Step one turn")
        shows_turn(page, 1)
    press(page, "End")
    shows_turn(page, 100000)
    expect(answer(page)).to_contain_text("at the limit of 100,000 turns")


def test_a_saved_game_opens_on_a_new_visit_and_a_files_message_stays(visit, address):
    saved = download(
        page := visit(address + GAME), page.get_by_role("link", name="The deal", exact=True)
    ).path()
    page = visit(f"{address}/replay?face_down=4&seed=9&a=", 390, 750)
    upload(page, "<b>**x**.txt", b"A K\n2 X")
    expect(page.locator(".war-notice")).to_contain_text("<b>**x**.txt was not opened")
    page.get_by_role("textbox", name="A's cards").click()
    expect(page.locator(".war-notice")).to_be_in_viewport()
    upload(page, "saved.txt", saved.read_bytes())
    press(page, "End")
    expect(answer(page)).to_contain_text("B wins after 245 turns")
    expect(page.locator(".war-opened")).to_contain_text("Playing with the file's rules, seed 1 and game 284.")


def test_a_hand_outlasts_its_seat_and_a_file_of_more_hands_is_offered(visit, address):
    page = visit(f"{address}/replay?a=A+K&b=2+3&c=9+9+4&open=editor", 390, 750)
    press(page, "2")
    expect(counts(page)).to_have_text(["2", "2"])
    press(page, "3")
    expect(page.get_by_role("textbox", name="C's cards")).to_have_value("9 9 4")
    press(page, "2")
    settled(page)
    upload(page, "three.txt", b"A: 5\nB: 6 7\nC: 8 9 10 J")
    press(page, "Open it with three players")
    expect(counts(page)).to_have_text(["1", "2", "4"])
    expect(page.locator(".war-c .war-stack")).to_have_css("background-color", "rgb(204, 121, 167)")


def test_long_typing_with_one_slip_survives_a_reload(visit, address):
    page = visit(f"{address}/replay?a=")
    hands = {
        "A's cards": "queen of hearts, " * 50,
        "B's cards": "seven of spades, " * 49 + "sevn of diamonds,",
    }
    assert sum(map(len, hands.values())) == 1_700
    for label, text in hands.items():
        type_into(page, label, text)
    page.reload()
    expect(page.locator(".war-notice")).to_contain_text("sevn")
    for label, text in hands.items():
        expect(page.get_by_role("textbox", name=label)).to_have_value(text)


def test_a_table_that_goes_before_its_script_comes_is_never_built(visit, address):
    page, held = visit(f"{address}/replay?a=xx"), []
    page.route("**/table.js", lambda route: held.append(route))
    table = page.locator("[data-element=table]")
    type_into(page, "B's cards", "3")
    with page.expect_request("**/table.js"):
        type_into(page, "A's cards", "2")
    gone = table.element_handle()
    type_into(page, "A's cards", "xx")
    expect(table).to_have_count(0)
    held[0].fallback()
    type_into(page, "A's cards", "4")
    expect(table.locator(".war-seat")).to_have_count(2)
    assert gone.query_selector(".war-card-table") is None


def fits_the_first_screen(page, *sizes):
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        for part in (page.locator(".war-felt"), page.get_by_role("button", name="Play", exact=True)):
            expect(part).to_be_in_viewport(ratio=1)
        assert clipped(page) == []


def test_a_triple_war_and_the_play_button_fit_a_phones_first_screen(visit, address):
    page = visit(f"{address}/replay?a=", 320, 750)
    for players, ranks, game in ((2, 5, 369), (4, 5, 417), (6, 8, 672)):  # Short games that begin with one.
        rules = f"players={players}&ranks={ranks}&suits=8"
        page.goto(f"{address}/replay?{rules}&games=10&game={game}&turn=1&hands=true&reveal=true")
        expect(page.locator(".war-call strong")).to_have_text("Triple war!")
        expect(page.locator(".war-seat")).to_have_count(players)
        for size in ((844, 340), (320, 750), (390, 750)):
            fits_the_first_screen(page, size)
            assert players == 2 or size[0] == 844 or page.evaluate(HIDDEN_CARDS) == []
    follow(page, "Edit this deal")
    expect(page.get_by_role("textbox")).to_have_count(6)
    page.goto(page.url.replace("&open=editor", ""))
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_in_viewport(ratio=1)


def test_a_class_can_read_the_sums_and_sees_the_cards_of_a_tie_leave(visit, address):
    page = visit(f"{address}/replay?score=product&ties=aside&a=7+8+4+9+1+2&b=9+6+6+6+3+5&turn=1", 1280, 720)
    expect(page.locator(".war-sum")).to_have_text(["7 × 8 = 56", "9 × 6 = 54"])
    size = page.locator(".war-sum span").first.evaluate("(sum) => parseFloat(getComputedStyle(sum).fontSize)")
    assert size >= 36
    fits_the_first_screen(page, (320, 750), (844, 340), (1280, 720))
    left = page.evaluate("""() => {
        document.querySelector('[data-go=play]').click();
        const pile = document.querySelector('.war-put-aside').getBoundingClientRect();
        return [...document.querySelectorAll('.war-up')].map((card) => {
            card.getAnimations().forEach((slide) => slide.finish());
            const { x, y } = card.getBoundingClientRect();
            return Math.hypot(x - pile.x, y - pile.y) < 50;
        });
    }""")
    assert left == [True] * 4
    expect(page.locator(".war-put-aside")).to_have_text("Put aside 4")
    expect(page.get_by_role("button", name="Next tie")).to_be_visible()


def test_a_phone_explains_the_game_and_brings_the_hands_into_sight_at_the_deal_and_in_play(visit, address):
    page = visit(address + GAME, 390, 750)
    expect(page.locator(".war-log li")).to_contain_text("A tie means war!")
    assert page.evaluate("document.documentElement.scrollHeight") <= 2_500
    label = page.get_by_text("Show every hand")
    label.click()
    settled(page)
    expect(page.locator(".war-open-hands")).to_be_in_viewport(ratio=0.99)
    expect(open_hands(page).last).to_be_in_viewport(ratio=0.99)
    label.click()
    expect(label.locator("i")).to_be_hidden()
    press(page, "Play")
    page.evaluate("scrollTo(0, 0)")
    label.click()
    expect(open_hands(page).last).to_be_in_viewport(ratio=0.99)
    expect(label.locator("i")).to_be_visible()
