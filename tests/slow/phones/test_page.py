"""The page, in Chromium. `PHONE_SHOTS=DIR` keeps a screenshot of each layout that is checked."""

import json
import re

import pytest
from playwright.sync_api import expect

from companion.engine.commands import Join, OpenLobby, Pause
from tests.cli.terminal import boomtable
from tests.slow.phones.browser import PHONE, SIDEWAYS, SMALL, TABLET, TELEVISION, Page, Wifi, launch_chromium
from tests.slow.phones.table import DECK, NAMES, SCORING, Served, eventually

MARKUP = "<img src=x> & <b>Bo</b>"


@pytest.fixture(scope="module")
def chromium():
    with launch_chromium() as browser:
        yield browser


@pytest.fixture
def table():
    with Served() as served:
        yield served


@pytest.fixture
def open_page(chromium, table):
    pages = []

    def open_page(*size, link=None, **options):
        pages.append(Page(chromium, link or table.phones.status.link, *size, **options))
        return pages[-1]

    yield open_page
    for page in pages:
        page.context.close()
    assert [fault for page in pages for fault in page.faults] == []


@pytest.fixture
def wifi(table):
    wifi = Wifi(table)
    yield wifi
    wifi.close()


def now(table):
    table.engine.worker.wait()
    return table.engine.table.now


def reload_and_cut_off(table, page, wifi, move):
    """A tap that is made as the signal goes is never played, and the page is back in its seat after."""
    page.tab.reload()
    page.catch_up(table.revision)
    before = table.moves
    wifi.switch(up=False)
    page.move_key(move).click()
    page.shows("Offline")
    page.tab.wait_for_timeout(1500)
    wifi.switch(up=True)
    page.link_is("online")
    expect(page.tab.locator("main.seated")).to_be_visible()
    assert table.moves == before


def test_a_whole_game_of_race(table, open_page, wifi):
    table.start("race", 3, funds=10, start_gold=70)
    pages = {1: open_page(), 2: open_page(link=wifi.link), 3: open_page(SMALL, locale="pt-BR")}
    for seat, page in pages.items():
        page.sit(NAMES[seat - 1])
    television = open_page(TELEVISION)
    pages[1].shows("Your turn")
    pages[3].shows("Vez de Ana")
    pages[1].play(table, "1 fire 2")
    pages[2].shows("Bo: remove 2 blocks")
    expect(pages[3].tab.locator(".card")).to_have_class(re.compile("quiet"))
    pages[1].key("Undo").click()
    eventually(lambda: table.moves == [])
    while not (game := now(table)).winners:
        if game.position.number == 2:
            reload_and_cut_off(table, pages[2], wifi, "2 funds")
        legal = [str(move) for move in game.game.rules.legal(game.state)]
        wanted = (move for verb in ("hire", "funds", "tax", "build") for move in legal if verb in move)
        pages[game.turn].play(table, next(wanted))
    for page in (pages[1], pages[2], television):
        page.shows("built the bomb")
    television.look("race-result-television")
    pages[3].look("race-result-small")
    pages[2].tap("Rematch")
    eventually(lambda: table.moves == [])


def test_a_whole_game_of_gobomb(table, open_page, wifi):
    """Holders seal their cards, tokens are noted as they are drawn, and no total is typed."""
    table.start("gobomb", 3, deck=DECK, explosions=2)
    pages = {1: open_page().sit("Ana"), 2: open_page(link=wifi.link).sit("Bo"), 3: open_page(SMALL).sit("Cy")}
    values = dict.fromkeys(pages, 0)
    while not (game := now(table)).winners:
        state = game.state
        for seat, page in pages.items():
            if state.player(seat).tokens * seat > values[seat]:
                page.catch_up(table.revision)
                page.tap("tap to note a value")
                page.type_number(seat)
                page.shows("hold to see")
                values[seat] += seat
        if state.phase == "scoring":
            pages[state.unscored[0]].play(table, f"{state.unscored[0]} score {values[state.unscored[0]]}")
            continue
        if not state.row:
            holder = pages[state.boomy]
            holder.catch_up(table.revision)
            holder.tab.locator(f'[data-art="{state.hand(state.boomy)[-1]}"].key').click()
            holder.shows("Your card is in")
        move = f"{game.turn} play {state.hand(game.turn)[0]}"
        if wifi and game.turn == 2 and game.position.number:
            reload_and_cut_off(table, pages[2], wifi, move)
            wifi = None
        pages[game.turn].play(table, move)
    assert wifi is None
    for page in pages.values():
        page.catch_up(table.revision)
        page.shows("Rematch")
    replayed = json.loads(boomtable("replay", "--json", "-", typed=table.engine.record()).out)
    assert [player["score"] for player in replayed["players"]] == list(values.values())


def test_joining_takes_three_taps_and_a_name_stays_text(table, open_page):
    page = open_page(SMALL)
    page.shows("Choose a game")
    table.engine.request(OpenLobby("gobomb"))
    table.engine.request(Join(1))
    page.shows("Blue")
    page.tap("Free place")
    page.tab.keyboard.type(MARKUP)
    page.tap("Join")
    page.look("joining")
    page.tap("Start")
    page.shows("Your turn")
    assert now(table).setup.players[1] == MARKUP
    page.shows(MARKUP)
    expect(page.tab.locator("img")).to_have_count(0)


def test_a_page_is_back_in_its_seat_after_the_table_restarts(tmp_path, open_page):
    with Served(tmp_path) as table:
        table.start("gobomb", 3, SCORING)
        page, port = open_page(link=table.phones.status.link).sit("Bo"), table.port
        page.tap("Left 2")
        page.shows("Your card is in")
    page.link_is("offline")
    page.look("offline")
    with Served(tmp_path, port) as table:
        page.link_is("online")
        expect(page.key("Left 2")).to_have_attribute("aria-pressed", "true")
        table.phones.free(2).result()
        page.shows("Tap your seat")
        table.phones.renew_code().result()
        page.shows("Scan the code")
        page.tab.goto(table.phones.status.link)
        page.shows("Tap your seat")


@pytest.mark.parametrize(
    ("game", "players", "moves"),
    [
        ("race", 4, ["1 set gold 26", "2 set gold 22", "1 hire engineer", "1 defend 4", "2 fire 3"]),
        ("gobomb", 6, ["set timer 1", *(f"{seat} play burn2" for seat in range(2, 7)), "1 reveal left1"]),
    ],
    ids=["race", "gobomb"],
)
def test_it_fits_each_size_in_each_language(table, open_page, game, players, moves):
    table.start(game, (*NAMES[: players - 1], "Maximiliana Wolfenbüttel"), moves)
    for name, locale in (("Bo", "en-GB"), ("Ana", "pt-BR")):
        page = open_page(locale=locale)
        page.shows(name)
        for seat, sizes in (("watching", (SMALL, TABLET, TELEVISION)), (name, (PHONE, SMALL, SIDEWAYS))):
            if seat == name:
                page.sit(name)
            for size in sizes:
                page.resize(size)
                page.look(f"{game}-{locale}-{seat}-{size[0]}")
        expect(page.tab.locator("html")).to_have_attribute("lang", re.compile(locale[:2]))


def test_a_screen_reader_has_the_counts_the_keys_the_reasons_and_the_news(table, open_page):
    table.start("race", 4)
    page = open_page().sit("Ana")
    spoken = page.tab.locator("#app").aria_snapshot()
    for line in (*table.phone(page=True).view["shared"]["game"]["picture"][:4], "Your turn", "far Cy"):
        assert line in spoken
    page.key("Engineer").press("Enter")
    expect(page.tab.get_by_role("alert")).to_contain_text("20")
    page.key("Funds").press("Enter")
    expect(page.tab.locator("[aria-live]")).to_contain_text("Ana: take 2 gold")
    expect(page.key("Funds")).to_be_focused()
    table.engine.request(Pause(True))
    expect(page.tab.get_by_role("heading")).to_have_text("Paused")


def test_the_first_load_is_small_and_sounds_rules_and_downloads_come_when_asked_for(table, open_page):
    table.start("race", 2, funds=3)
    table.phones.on_download = lambda request: request.answer(True)
    page = open_page().sit("Ana")
    fetched = page.tab.evaluate("""() => performance.getEntries()
        .filter((each) => each.decodedBodySize).map((each) => [each.name, each.decodedBodySize])""")
    assert all(name.startswith(table.url) and ".wav" not in name for name, _size in fetched)
    assert 20_000 < sum(size for _name, size in fetched) <= 100_000
    page.tab.evaluate("""() => {
        const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function (when) {
            document.body.dataset.played = this.buffer.duration;
            start.call(this, when);
        };
    }""")
    page.tap("Menu")
    with page.tab.expect_response("**/cannon.wav"):
        page.tap("sounds")
    page.look("menu")
    page.tap("Rules")
    page.shows("Funds gives 3 gold")
    page.tap("Close")
    page.tap("Menu")
    with page.tab.expect_download() as download:
        page.tap("record")
    assert "funds = 3" in download.value.path().read_text()
    page.play(table, "1 fire 2")
    expect(page.tab.locator("body[data-played]")).to_be_attached()
