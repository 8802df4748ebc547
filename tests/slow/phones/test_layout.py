"""Every state of the page at every size, with axe-core. `PHONE_SHOTS=DIR` keeps a screenshot of each."""

import io

import pytest
from PIL import Image

from companion.engine.commands import UNDO, OpenLobby, Sit
from tests.slow.phones.browser import (
    PHONE,
    SIDEWAYS,
    SMALL,
    SMALL_TELEVISION,
    TABLET,
    TELEVISION,
    ZOOMED_TELEVISION,
)
from tests.slow.phones.table import DECK

SIX = ("Mariana", "Marcelo", "Christopher", "Bo", "Rose", "Maximiliana Wolfenbüttel")
LIVE_FUSE = {"fuse": "hidden", "clock": 8, "tokens": "dealt"}
RICH = ("1 set gold 108", "2 set gold 26", "3 set wall 0", "3 set agents general treasurer")
A_ROUND = (
    *(f"{seat} play {card}" for seat, card in enumerate(("burn2", "left2", "copy", "right1", "burn2"), 2)),
    "1 reveal left1",
)


def round_of(table, card="burn2"):
    """Plays a whole round of one card, and lets its story pass."""
    while not (move := f"{table.live.turn} play {card}").startswith(f"{table.live.state.boomy} "):
        table.play(move)
    table.play(move.replace("play", "reveal"))
    table.clock.ahead += 30


def race(table):
    table.start("race", SIX[:4], [*RICH, "1 hire engineer"])
    table.play("1 fire 2")
    yield "hit", "Your turn"
    table.play("2 defend 1")
    table.choose(UNDO)
    yield "undone", "Undone"
    table.play("2 set agents engineer treasurer general", "2 hire strategist")
    yield "won", "Rematch"


def duel(table):
    table.start("race", SIX[:2], ["1 set agents strategist", "1 volley", "1 funds"])
    yield "turn", "Your turn"


def gobomb(table):
    table.start("gobomb", SIX, A_ROUND[:2], explosions=2)
    yield "row", "Bo, play a card"
    table.play(*A_ROUND[2:])
    table.clock.ahead += 30
    yield "resolved", "played cards aside"
    table.play("2 set boomy")
    round_of(table)
    yield "exploded", "draw an explosion token"
    round_of(table)
    yield "scoring", "Add up your tokens"
    table.play("2 score 7", "3 score 2")
    table.clock.ahead += 30
    yield "won", "Rematch"


def live_fuse(table):
    table.start("gobomb", SIX[:4], deck=DECK, **{**LIVE_FUSE, "clock": 90})
    table.play("2 play left1", "3 play left1", "4 play copy", "1 reveal left1")
    table.choose("go-on")
    table.clock.ahead += 30
    yield "clock", "Your turn"


def blow_up(table):
    table.start("gobomb", SIX[:3], mode="blow-up", entry="count")
    yield "counting", "I ended up with Boomy"
    table.play("2 holds 0")
    table.clock.ahead += 30
    yield "out", "You are out"


def joining(table):
    table.start("race", SIX[:2])
    yield "before", "Mariana"
    table.do(OpenLobby("gobomb"))
    for place, name in enumerate(SIX[:3], 1):
        table.do(Sit(place, name))
    table.do(Sit(5, controller="easy"))
    yield "places", "Free place"


MAY_SCROLL = ("won", "exploded", "scoring")
"""On the smallest screens, a result or four steps at once. Nothing is cut off."""


@pytest.mark.parametrize("scene", [race, duel, gobomb, live_fuse, blow_up, joining])
def test_each_state_fits_phones_and_televisions(table, open_page, scene):
    phone = television = None
    for state, words in scene(table):
        phone = phone or open_page().sit("Marcelo")
        television = television or open_page(TELEVISION).tap("Just watch")
        phone.shows(words)
        television.until(lambda: not television.now.busy)  # noqa: B023
        for page, sizes in (
            (phone, (PHONE, SMALL, SIDEWAYS)),
            (television, (TABLET, ZOOMED_TELEVISION, TELEVISION, SMALL_TELEVISION)),
        ):
            for size in sizes:
                page.tab.resize(size)
                fits = size not in (PHONE, SMALL, SIDEWAYS) or state not in MAY_SCROLL
                page.look(
                    f"{scene.__name__}-{state}-{size[0]}", fits=fits, axe=size in (PHONE, SMALL_TELEVISION)
                )


@pytest.mark.parametrize("scene", [race, gobomb])
def test_large_text_and_portuguese_cut_nothing_off(table, open_page, scene):
    page = None
    for state, _words in scene(table):
        page = page or open_page(locale="pt-BR").sit("Marcelo")
        fonts = page.tab.context.new_cdp_session(page.tab.page)
        page.until(lambda: not page.now.busy)  # noqa: B023
        for percent in (130, 200):
            fonts.send("Page.setFontSizes", {"fontSizes": {"standard": 16 * percent // 100}})
            assert page.tab.run("parseInt(getComputedStyle(document.body).fontSize)") == 16 * percent // 100
            page.look(f"large-{scene.__name__}-{state}-{percent}", fits=False)
            assert "Christopher" in page.now.text
    assert page.tab.run("document.documentElement.lang") == "pt-BR"


def test_with_forced_colours_a_rivals_blocks_can_still_be_counted(table, open_page):
    table.start("race", 3, ["3 set wall 1", "1 set wall 5"])
    page = open_page(forced_colors="active").sit("Bo")
    page.look("forced-race", axe=True)

    def ink(name):
        blocks = page.tab.page.get_by_role("img", name=name).locator(".blocks").screenshot()
        return sum(Image.open(io.BytesIO(blocks)).convert("L").histogram()[:128])

    assert ink("Ana") > 1.5 * ink("Cy") > 0
    table.start("gobomb", 3, **LIVE_FUSE)
    page.shows("Boomy").look("forced-gobomb", axe=True)


@pytest.mark.parametrize("size", [PHONE, SMALL])
def test_the_ways_in_and_each_sheet(table, open_page, size):
    def look(name):
        page.look(f"sheet-{name}-{size[0]}", fits=name != "picker", axe=size == PHONE)

    page = open_page(size, table.url).shows("four digits")
    look("entrance")
    page.tab.go(table.link)
    page.shows("Choose a game")
    look("no-game")
    table.do(OpenLobby("race"))
    page.tap("Free place").shows("Your name")
    look("name")
    table.start("gobomb", SIX[:3], ["2 set explosions 1", "2 set shrapnel 1"], deck=DECK)
    page.shows("Tap your seat")
    look("picker")
    page.sit("Marcelo").tap("Your tokens").enter(4).tap("Your tokens", "2")
    look("tokens")
    page.tap("Close", "Menu")
    look("menu")
    page.tap("Rules").shows("Boomy")
    look("rules")
    table.play("2 play left1", "3 play copy", "1 reveal right1", "1 play left2")
    page.tap("Close").shows("Your turn").tap("Left 1").shows("It is in my hand")
    look("remedy")
