"""Whole games with slips, on phones beside the text table and the touchscreen, in three browsers.

After every move, what each page says is checked against `replay --json` of the table's own record.
"""

import json
import re
import time
from contextlib import ExitStack, contextmanager

import pytest

from companion.engine.commands import UNDO
from tests.cli.terminal import boomtable, launch, read_until
from tests.games.every_game import EVERY_GAME
from tests.slow.phones import engines
from tests.slow.phones.browser import PHONE, SMALL, SMALL_TELEVISION, Page
from tests.slow.phones.table import DECK, NAMES, Served


def position_of(record):
    return json.loads(boomtable("replay", "--json", "-", typed=record).out)


class TextTable:
    """The real program, typed at."""

    def __init__(self, stack, folder, game, rules):
        header = [f"game: {game}", *(f"player: {name}" for name in NAMES[:3])]
        spelled = {name: " ".join(value) if name == "deck" else value for name, value in rules.items()}
        (folder / "game.txt").write_text(
            "\n".join([*header, *(f"rule: {name} = {value}" for name, value in spelled.items())])
        )
        self._data = ("--data", folder / "data")
        flags = ("--open", folder / "game.txt", "--phones", "127.0.0.1:0", "--panel", "none")
        self._program = stack.enter_context(launch("play", *flags, *self._data))
        stack.callback(self._program.kill)
        self.link = re.search(r"phones: (\S+)", read_until(self._program, "phones: "))[1]

    def meanwhile(self):
        """It has threads of its own."""

    def record(self):
        return boomtable("export", *self._data).out

    def enter(self, _key, typed):
        self._program.stdin.write(f"{typed}\n".encode())
        self._program.stdin.flush()


class Touchscreen:
    """The real screen, tapped. Its clock follows the real one."""

    def __init__(self, stack, folder, game, rules):
        from tests.slow.screen.driver import Driver

        self._ui, self._last = stack.enter_context(Driver(folder)), time.monotonic()
        self._ui.start(game, 3, **rules)
        self._ui.app.phones.open()
        while not self._ui.app.phones.status.link:
            self.meanwhile()
        self.link, self.record = self._ui.app.phones.status.link, self._ui.engine.record

    def meanwhile(self):
        before, self._last = self._last, time.monotonic()
        self._ui.clock.now += self._last - before
        self._ui.tick()

    def enter(self, key, _typed):
        self._ui.wait(0.4)
        offered = (each for each in self._ui.widgets() if getattr(each, "offer", None))
        self._ui.tap(next((each for each in offered if each.offer.label == key), key))


class Plain:
    """A table with no screen."""

    def __init__(self, stack, _folder, game, rules):
        self._table = stack.enter_context(Served(games=EVERY_GAME))
        self._table.start(game, 3, **rules)
        self.link, self.record = self._table.link, self._table.engine.record

    def meanwhile(self):
        """It has threads of its own."""

    def enter(self, _key, typed):
        self._table.choose(UNDO) if typed == "undo" else self._table.play(typed)


def untrue(said, position, seat):
    """Yields what a page says that is not so, or leaves out. `seat` is None for a television."""
    players, turn = position["players"], position["turn"]
    if said.busy or said.sheet:
        yield "it is still busy"
    elif position["over"]:
        if not all(players[winner - 1]["name"] in said.title for winner in position["winners"]):
            yield "the winners"
    elif seat and not players[seat - 1]["in"]:
        if said.title != "You are out":
            yield "being out"
    else:
        lays_again = position["row undone"] and seat == turn
        waits_for_the_holder = position["game"] == "gobomb" and not (position["row"] or lays_again)
        named = position["boomy"] if waits_for_the_holder else turn
        is_holder = seat is not None and seat == position.get("boomy")
        titles = (
            ("Your turn", "You have Boomy")
            if seat == named or is_holder
            else (named and players[named - 1]["name"],)
        )
        if turn and not any(title in said.title for title in titles):
            yield "whose turn it is"
        if said.title == "Your turn" and turn != seat:
            yield "it is not this seat's turn"
        yield from BOARDS[position["game"]](said, position, seat)


def panel_of(said, player):
    return next(
        ((name, text) for name, text in said.pictures.items() if f"{player['name']}:" in name), ("", "")
    )


def untrue_of_race(said, position, seat):
    for player in position["players"]:
        label, text = panel_of(said, player)
        counts = re.findall(r"(?<![+−\d])\d+", text)
        if counts != [str(player["wall"]), str(player["gold"])]:
            yield f"{player['name']}’s wall and gold"
        if sorted(re.findall("engineer|treasurer|general|strategist", label.lower())) != player["agents"]:
            yield f"{player['name']}’s agents"
    moves = [key for key in said.keys if not key.startswith(("Undo", "Menu"))]
    if len(moves) != sum(move.startswith(f"{seat} ") for move in position["legal"]):
        yield "the keys that can be played"


def untrue_of_gobomb(said, position, _seat):
    timers = re.findall(r"(?:Timer|Timer to|back to|timer is at) (\d)", " ".join([*said.pictures, said.text]))
    if position["phase"] == "playing" and set(timers) != {str(position["timer"])}:
        yield f"the timer, as {timers}"
    for player in position["players"]:
        label, text = panel_of(said, player)
        tokens = [str(player[kind]) for kind in ("explosions", "shrapnel") if player[kind]]
        if position["phase"] == "playing" and re.findall(r"(?<![+−\d])\d+", text) != tokens:
            yield f"{player['name']}’s tokens"
        if position["phase"] == "playing" and ("holds Boomy" in label) != (
            player["seat"] == position["boomy"]
        ):
            yield "who holds Boomy"


def untrue_of_straws(said, position, _seat):
    if f"Straws: {position['heap']}" not in said.text:
        yield "the heap"


BOARDS = {"race": untrue_of_race, "gobomb": untrue_of_gobomb, "straws": untrue_of_straws}


class Evening:
    """A table, and `pages` by seat. The television's is None."""

    def __init__(self, table, pages):
        self.table, self.pages, self._last = table, pages, {}
        self.check()

    @property
    def position(self):
        return position_of(self.table.record())

    def check(self):
        position, last = self.position, self._last
        # The holder's card stays down when the first face-up card is taken back.
        position["row undone"] = bool(last.get("row")) and position["moves"] == last["moves"] - 1
        self._last = position
        for seat, page in self.pages.items():
            faults = ["unread"]

            def is_true(page=page, seat=seat, faults=faults):
                faults[:] = untrue(page.now, position, seat)
                return not faults

            page.until(is_true, faults)

    def move(self, seat, *keys, typed=None):
        """Makes a move, or takes one back, on a phone or else at the table. Then it checks every page."""
        before = self.table.record()
        if typed:
            self.table.enter(keys[0], typed)
        else:
            self.pages[seat].tap(*keys)
        next(iter(self.pages.values())).until(lambda: self.table.record() != before, keys)
        self.check()


@contextmanager
def evening(open_tab, table_kind, folder, game, seats, **rules):
    with ExitStack() as stack:
        table = table_kind(
            stack, folder, game, {name.replace("_", "-"): value for name, value in rules.items()}
        )
        pages = {}
        for seat, size in zip(seats, (PHONE, SMALL, SMALL_TELEVISION), strict=False):
            page = pages[seat] = Page(open_tab(size), table.link, table.meanwhile)
            stack.callback(page.tab.close)
            page.sit(NAMES[seat - 1]) if seat else page.tap("Just watch")
        yield Evening(table, pages)
        assert [fault for page in pages.values() for fault in page.faults] == []


@pytest.fixture(scope="module")
def firefox():
    with engines.firefox() as open_tab:
        yield open_tab


@pytest.mark.parametrize(("browser", "table_kind"), [("chromium", Touchscreen), ("firefox", TextTable)])
def test_race(request, browser, table_kind, tmp_path):
    """Ana and Bo have phones, and Cy plays at the table."""
    open_tab = request.getfixturevalue(browser)
    with evening(open_tab, table_kind, tmp_path, "race", (1, 2, None), start_gold=80, funds=10) as night:
        ana, bo, television = night.pages.values()
        night.move(1, "Fire at Cy")
        night.move(1, "Undo")
        ana.shows("Undone: Ana fires at Cy")
        assert "Undone Undone" not in ana.now.text
        night.move(1, "Fire at Bo")
        night.move(1, "Engineer")
        bo.shows("Bo: remove 2 blocks", "2 −2", "Ana hires the Engineer").look(f"race-{browser}")
        television.shows("Ana fires at Bo")
        assert "remove" not in television.now.text + ana.now.text
        ana.tap("Undo").shows("Undone")
        night.check()
        night.move(1, "Engineer")
        for agent in ("Treasurer", "General", "Strategist"):
            bo.tap("Undo").shows("The last move was not yours.", where="alert")
            night.move(2, "Build")
            night.move(2, "Funds")
            night.move(3, "Fire at Bo", typed="fire Bo")
            night.move(3, "Funds", typed="funds")
            night.move(1, "Funds")
            night.move(1, agent)
        assert night.position["winners"] == [1]
        ana.shows("pay 20 gold, take the Strategist").look(f"race-result-{browser}", fits=False)
        bo.tap("Rematch").shows("Start a rematch for everyone?")
        night.move(2, "Rematch")
        assert night.position["moves"] == 0
        night.move(1, "Undo")
        television.shows("built the bomb")


@pytest.mark.parametrize(("browser", "table_kind"), [("chromium", TextTable), ("firefox", Touchscreen)])
def test_gobomb(request, browser, table_kind, tmp_path):
    """Ana and Bo have phones, and Cy plays at the table. Two explosions end it."""
    open_tab = request.getfixturevalue(browser)
    with evening(open_tab, table_kind, tmp_path, "gobomb", (1, 2, None), deck=DECK, explosions=2) as night:
        ana, bo, television = night.pages.values()
        ana.tap("Copy").shows("Your card is in").tap("Left 2").shows("Left 2", where="pressed")
        bo.shows("Bo: lay a card face up")
        night.move(2, "Burn 2")
        ana.tap("Copy").shows("A card is face up", where="alert")
        night.move(3, "Burn 2", typed="3 play burn2")
        television.shows("Boomy explodes on Cy", "Boomy to Cy", "timer 1")
        night.move(1, "That was not my card", "Right 1")
        assert night.position["players"][2]["explosions"] == 1
        night.move(1, "That was not my card", "Left 1")
        bo.shows("Bo should have").tap("Your tokens").enter(6).lacks("tap to note a value")

        bo.tap("Left 1").shows("Your card is in").look(f"gobomb-{browser}", fits=False)
        night.move(3, "Left 1", typed="3 play left1")
        ana.tap("Left 1").shows("Ana has already played Left 1.")
        night.move(1, "It is in my hand")
        assert (night.position["boomy"], night.position["timer"]) == (2, 3)

        bo.tap("Copy").shows("Your card is in")
        night.move(3, "Copy", typed="3 play copy")
        night.move(3, "Undo", typed="undo")
        night.move(3, "Right 1", typed="3 play right1")
        night.move(1, "Burn 2")
        assert [(each["explosions"], each["shrapnel"]) for each in night.position["players"]] == [
            (0, 1),
            (1, 0),
            (1, 1),
        ]

        bo.shows("Reveal my total 6").tap("Type my total").enter(1).shows("add up to 6").tap("Cancel")
        night.move(2, "Reveal my total")
        bo.shows("Change my total 6").shows("Waiting for the others", where="title")
        assert "6" not in re.sub(r"timer \d", "", ana.now.text + television.now.text)
        ana.tap("Type my total").enter(123).shows("99", where="alert")
        night.move(1, "Type my total", "3", "OK")
        night.move(2, "Your tokens", "2", "OK")
        if table_kind is Touchscreen:
            night.table.enter("4", "")
        night.move(3, "5", typed="3 score 9")
        assert [(each["score"]) for each in night.position["players"]] == [3, 2, 9]
        television.shows("Bo wins", where="title")


def test_webkit_plays_blow_up(tmp_path):
    with (
        engines.webkit() as open_tab,
        evening(open_tab, Plain, tmp_path, "gobomb", (2,), mode="blow-up") as night,
    ):
        (bo,) = night.pages.values()
        night.move(2, "Left 2")
        night.move(2, "Undo")
        night.move(2, "Burn 2")
        night.move(3, "", typed="3 play left1")
        night.move(1, "", typed="1 reveal burn1")
        assert [each["in"] for each in night.position["players"]] == [True, False, True]
        bo.shows("You are out", where="title").look("gobomb-webkit", fits=False)
        night.move(1, "", typed="1 play burn2")
        bo.shows("You are out", where="title")
        night.move(3, "", typed="3 reveal burn2")
        bo.shows("Ana wins", where="title")


def test_a_third_game_plays_with_no_script_of_its_own(chromium, tmp_path):
    with evening(chromium, Plain, tmp_path, "straws", (1, 2)) as night:
        night.pages[1].look("straws", axe=True)
        night.move(1, "Ana takes 3")
        night.move(2, "Bo takes 2")
        night.move(3, "", typed="3 take 1")
        night.move(1, "Ana takes 1")
        night.pages[2].shows("Won by Ana").look("straws-result")
