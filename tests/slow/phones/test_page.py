"""The page in Chromium, used badly: joining, stray taps, a poor link, and when things are felt and heard."""

import re
from contextlib import closing

import pytest

from companion.engine.commands import ChangeSettings, Claim, OpenLobby, Pause
from tests.cli.terminal import ROOT
from tests.slow.phones.browser import SMALL, TELEVISION, Wifi
from tests.slow.phones.table import DECK, SCORING, Served, eventually
from tests.storage.evenings import full_disk

MARKUP = "<img src=x>&"
LIVE_FUSE = {"fuse": "hidden", "clock": 8, "tokens": "dealt"}
NEWER_THAN_CHROME_85 = (
    r"\.(replaceChildren|at|findLast|toSorted|toReversed|hasOwn|randomUUID)\(|structuredClone|\(\?<[=!]"
    r"|^await |:(is|has|where)\(|focus-visible|[{;] (inset|aspect-ratio|\w+-(block|inline)):"
    r"|\d[dsl]v[hw]|@container|color-mix"
)
RECORDER = """() => {
    window.log = [];
    const note = (what, at = performance.now()) => log.push([what, at]);
    navigator.vibrate = (length) => note(`vibrate ${length}`);
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) {
        note("sound", performance.now() + 1000 * (when - this.context.currentTime));
        start.call(this, when);
    };
    const watch = () => note(`shows ${document.getElementById("app").textContent}`);
    const changes = { subtree: true, childList: true, characterData: true };
    new MutationObserver(watch).observe(document.body, changes);
}"""
"""Notes each vibration, each sound and each change of the page's words, with its time."""
TAP_TWICE = """async ([x, y]) => {
    for (const pause of [0, 200]) {
        await new Promise((wake) => setTimeout(wake, pause));
        const target = document.elementFromPoint(x, y);
        const how = { bubbles: true, detail: 1 };
        const events = [new PointerEvent("pointerdown", how), new MouseEvent("click", how)];
        window.first = pause ? first : events[0].timeStamp;
        for (const event of events) {
            Object.defineProperty(event, "timeStamp", { value: first + pause });
            target.dispatchEvent(event);
        }
    }
}"""
"""Two taps 200 ms apart by their own stamps, however busy the machine is."""


def players(table):
    return list(table.live.setup.players)


class TestJoining:
    def test_a_guest_who_is_still_typing_has_her_place_and_a_name_stays_text(self, table, open_page):
        table.do(OpenLobby("race"))
        first, second = (open_page(SMALL).tap("Free place").shows("Your name") for _ in range(2))
        first.type("Rose").tap("OK")
        second.type("a\x1bb").tap("OK").until(lambda: second.now.alert)
        second.type(MARKUP)
        first.tap("Start").shows("Your turn")
        second.tap("OK").shows(MARKUP, "Rose’s turn")
        assert players(table) == ["Rose", MARKUP]
        assert second.tab.page.locator("img").count() == 0
        unmarked = """() => { const page = document.getElementById("app").cloneNode(true);
            for (const name of page.querySelectorAll("[translate=no]")) name.remove();
            return page.textContent; }"""
        assert "Rose" not in second.tab.run(unmarked)

    def test_a_browser_that_forgot_asks_for_its_seat_and_the_table_allows_it(self, table, open_page):
        table.start("race", 2)
        lost, found = open_page().sit("Ana"), open_page()
        found.tap("ask for it").shows("Waiting for a yes", where="status")
        table.play("1 funds")
        assert table.answer(True) == "A phone asks for Ana’s seat."
        found.shows("Your turn")
        lost.tap("ask for it")
        table.answer(False)
        lost.shows("did not allow", where="alert")

    def test_two_people_share_a_phone_and_a_reload_keeps_each_in_their_own_tab(self, table, open_page):
        table.start("race", 2)
        ana = open_page().sit("Ana")
        bo = open_page(beside=ana.tab).shows("Your turn").tap("Menu", "Another player").sit("Bo")
        for page, title in ((ana, "Your turn"), (bo, "Ana’s turn")):
            page.tab.page.reload()
            page.shows(title, "Funds")
        bo.tap("Menu", "Another player", "Ana").shows("Your turn")
        assert ([each.held for each in table.view.phones], table.view.question) == ([True, True], None)

    def test_a_television_types_the_short_code_once_and_is_offered_no_seat(self, table, open_page):
        table.start("race", 2)
        code, television = table.phones.status.short_code, open_page(TELEVISION, table.url)
        television.type(f"{(int(code) + 1) % 10**4:04}").tap("Just watch").shows("not the table’s code")
        television.look("entrance-television", axe=True)
        television.type(code).tap("Just watch").shows("Waiting for a yes")
        table.answer(True)
        television.shows("Ana’s turn").tab.page.reload()
        television.shows("Ana’s turn").tap("Menu")
        assert not any(words in television.now.text for words in ("seat", "Download"))

    def test_just_watching_outlasts_a_reload_until_a_seat_is_wanted(self, table, open_page):
        table.start("race", 2)
        page = open_page().tap("Just watch")
        page.tab.page.reload()
        assert "Tap your seat" not in page.shows("Ana’s turn").now.text
        page.tap("Menu", "Take a seat").sit("Bo").tap("Menu", "Give up my seat").shows("Tap your seat")


class TestASecondTap:
    def twice(self, page, words):
        page.tab.run(TAP_TWICE, page.aim(words))

    def test_it_makes_no_move_and_shuts_no_sheet(self, table, open_page):
        table.start("race", 2, ["1 set gold 99", "1 set agents engineer treasurer general"])
        page = open_page()
        self.twice(page, "Ana")
        self.twice(page, "Menu")
        page.shows("Rules")
        self.twice(page, "Close")
        self.twice(page, "Funds")
        self.twice(page, "Strategist")
        page.shows("Ana wins")
        self.twice(page, "Rematch")
        page.shows("Start a rematch for everyone?")
        assert table.moves[2:] == ["1 funds", "1 hire strategist"]

    def test_it_plays_no_card_after_the_pad_but_a_digit_may_come_twice(self, table, open_page):
        table.start("gobomb", 3, ["2 set explosions 1"])
        page = open_page(SMALL).sit("Bo").tap("Your tokens")
        self.twice(page, "1")
        self.twice(page, "OK")
        page.tap("Your tokens").shows("Explosion token 11", where="pressed")
        assert len(table.moves) == 1

    def test_a_key_that_changes_under_the_finger_is_not_played(self, table, open_page):
        table.start("race", 2, ["1 funds"])
        page = open_page().sit("Bo")
        page.tab.page.mouse.move(*page.aim("Funds"))
        page.tab.page.mouse.down()
        table.play("1 build")
        page.shows("Your turn").aim("Funds")
        page.tab.page.mouse.up()
        page.tap("Build")
        eventually(lambda: table.moves[2:] == ["2 build"])


class TestTheLink:
    def test_with_a_round_trip_of_two_seconds_it_joins_plays_and_stays_on(self, table, open_page):
        table.start("race", 2)
        with closing(Wifi(table)) as wifi:
            page = open_page(link=wifi.link).shows("Tap your seat")
            wifi.round_trip = 2.0
            page.tab.run(RECORDER)
            page.tab.run("dispatchEvent(new Event('hashchange'))")
            page.shows("Offline").lacks("Offline")
            page.tab.run("log.length = 0")
            page.sit("Ana").tap("Funds", "Build").shows("Bo’s turn")
            assert table.moves == ["1 funds", "1 build"]
            assert not any("Offline" in what for what, _at in page.tab.run("log"))

    def test_a_tap_made_as_the_signal_goes_is_never_played_and_the_seat_is_kept(self, table, open_page, wifi):
        table.start("race", 2)
        page = open_page(link=wifi.link).sit("Ana")
        page.aim("Funds")
        wifi.switch(up=False)
        page.tap("Funds").shows("Offline", where="status")
        page.tap("Engineer").shows("Offline", where="alert")
        page.look("offline", axe=True)
        table.clock.ahead += 30
        wifi.switch(up=True)
        page.lacks("Offline")
        page.tap("Build")
        eventually(lambda: table.moves == ["1 build"])

    def test_it_is_back_in_its_seat_after_a_restart_and_says_while_nothing_is_saved(
        self, tmp_path, open_page
    ):
        with Served(tmp_path) as table:
            table.start("gobomb", 3, SCORING)
            page, port = open_page(link=table.link).sit("Bo"), table.port
            with full_disk():
                page.tap("Left 2").shows("Not saved", where="status").shows("You have Boomy", where="title")
            page.lacks("Not saved")
        page.shows("Offline")
        with Served(tmp_path, port) as table:
            page.lacks("Offline")
            assert page.now.pressed == ["Left 2"]
            table.do(Claim(2))
            page.shows("Tap your seat")
            table.phones.renew_code().result()
            page.shows("scan the code").tab.go(table.link)
            page.shows("Tap your seat")

    def test_a_socket_that_is_still_connecting_is_closed_only_once_it_is_open(self, open_page, wifi):
        page = open_page(link=wifi.link).shows("Choose a game")
        page.tab.run("""() => { const close = WebSocket.prototype.close; window.closed_in = [];
            WebSocket.prototype.close = function () { closed_in.push(this.readyState); close.call(this); }
        }""")
        wifi.switch(up=False)
        page.tab.run("for (const _ of 'ab') dispatchEvent(new Event('hashchange'))")
        wifi.switch(up=True)
        page.until(lambda: len(page.tab.run("closed_in")) >= 2)
        assert set(page.tab.run("closed_in")) == {page.tab.run("WebSocket.OPEN")}

    def test_a_browser_that_opens_no_socket_is_offered_the_tables_name(self, open_page, wifi):
        wifi.passes_sockets = False
        page = open_page(link=wifi.link).shows("will not connect")
        assert re.fullmatch(
            r"http://[^/]+\.local:\d+/#\w{32}", page.tab.page.get_by_role("link").get_attribute("href")
        )
        page.look("blocked", axe=True)


class TestTelling:
    def first(self, log, pattern):
        return next(index for index, (what, _at) in enumerate(log) if re.search(pattern, what))

    def test_nothing_is_seen_felt_or_heard_of_an_explosion_before_the_table_has_it(self, table, open_page):
        table.start("gobomb", 3, SCORING[:2], explosions=2)
        page = open_page().sit("Bo")
        with page.tab.page.expect_response("**/explosion.wav"):
            page.tap("Menu", "sounds")
        page.tap("Close").tab.run(RECORDER)
        sent_at = page.tab.run("performance.now()")
        table.do(ChangeSettings({"pace": "slow"}))
        table.play(SCORING[2])
        beats = table.live.beats
        before = [beat.cue and beat.cue.name for beat in beats].index("explosion")
        boom_at = sent_at + 1000 * sum(beat.seconds for beat in beats[:before])
        page.shows("Boom!").look("telling-boom")
        page.shows("Bo: draw an explosion token")
        log = page.tab.run("log")
        cards = [
            self.first(log, words) for words in ("Boomy to Bo", "timer 1", "timer 0", "Boom!", "draw an")
        ]
        assert cards == sorted(set(cards))
        felt = [(what, at) for what, at in log if what.startswith("vibrate")]
        assert [what for what, _at in felt] == ["vibrate 400", "vibrate 80"]
        assert min(felt[0][1], log[cards[3]][1], max(at for what, at in log if what == "sound")) >= boom_at
        assert felt[1][1] >= sent_at + 1000 * sum(beat.seconds for beat in beats)

    def test_the_clock_burns_down_boomy_leaps_and_dealt_tokens_turn_over(self, table, open_page):
        table.start("gobomb", 3, explosions=1, deck=DECK, **{**LIVE_FUSE, "clock": 90})
        page = open_page().sit("Bo").shows("90", where="timer")
        assert any("fuse is 2 to 6 long" in name for name in page.now.pictures)
        table.choose("go-on")
        table.clock.ahead += 45
        page.until(lambda: int(page.now.timer) <= 45)
        arc = page.tab.page.locator(".stage .ring .left").get_attribute("stroke-dasharray")
        assert 0 < float(arc.split()[0]) <= 50
        table.clock.ahead += 43
        page.until(lambda: int(page.now.timer or 0) <= 2)
        table.engine.worker.wait()
        page.shows("Too slow!").look("late")
        page.tab.run("""() => { const animate = Element.prototype.animate; window.flights = [];
            Element.prototype.animate = function (frames, length) {
                flights.push(length);
                return animate.call(this, frames, length);
            } }""")
        page.tab.run(RECORDER)
        page.tap("Burn 2")
        eventually(lambda: table.live.turn == 3)
        table.play("3 play burn2", "1 reveal burn2")
        page.shows("Boom!").look("fuse-boom")
        page.shows("wins", where="title")
        assert 750 in page.tab.run("flights")
        log, scores = page.tab.run("log"), [each.score for each in table.live.state.players]
        assert self.first(log, f"Bo{scores[1]}{scores[1]}") < self.first(log, "wins")


def test_a_screen_reader_has_the_counts_the_keys_the_reasons_and_the_news(table, open_page):
    table.start("race", 4)
    page = open_page().sit("Ana")
    tab = page.tab.page
    spoken = tab.locator("#app").aria_snapshot()
    assert all(line in spoken for line in (*table.view.game.picture[:4], "Your turn", "far: Cy"))
    tab.get_by_role("button", name="Engineer").press("Enter")
    page.shows("20", where="alert")
    tab.get_by_role("button", name="Funds").press("Enter")
    page.until(lambda: "Ana: take 2 gold" in tab.locator("[aria-live]").text_content())
    assert page.tab.run("document.activeElement.textContent").startswith("Funds")
    table.do(Pause(True))
    page.shows("Paused", where="title")


def test_the_first_load_is_small_and_rules_downloads_and_the_stats_link_are_there(table, open_page):
    table.start("race", 2, ["1 set gold 20", "1 set agents engineer treasurer general"], funds=3)
    page = open_page().sit("Ana")
    fetched = page.tab.run("""() => performance.getEntries()
        .filter((each) => each.decodedBodySize).map((each) => [each.name, each.decodedBodySize])""")
    assert all(name.startswith(table.url) and ".wav" not in name for name, _size in fetched)
    assert 50_000 < sum(size for _name, size in fetched) < 120_000
    page.tap("Menu", "Rules").shows("Funds gives 3 gold").tap("Close", "Menu", "record")
    assert table.answer(True).startswith("Ana’s phone")
    page.shows("Save record", where="status").look("download")
    with page.tab.page.expect_download() as download:
        page.tap("Save", role="link")
    assert "funds = 3" in download.value.path().read_text()
    page.tap("Strategist").shows("Log in BG Stats")
    address = page.tab.page.get_by_role("link", name="BG Stats").get_attribute("href")
    assert address == table.view.game.result.bg_stats


def test_a_silent_video_with_sound_plays_for_as_long_as_there_is_a_game(table, open_page):
    """That is what makes Safari and Chromium keep a screen on."""
    table.start("race", 2)
    page = open_page().sit("Ana")
    video = "document.querySelector('video')"
    page.until(lambda: page.tab.run(f"{video}.currentTime > 0 && {video}.videoWidth > 0"))
    assert page.tab.run(f"[{video}.paused, {video}.muted, {video}.srcObject.getAudioTracks().length]") == [
        False,
        False,
        1,
    ]
    table.do(OpenLobby("race"))
    page.until(lambda: page.tab.run(f"{video}.paused"))


def test_an_old_browser_is_told_in_plain_text(table, open_page):
    page = open_page()
    page.tab.page.add_init_script("delete String.prototype.replaceAll")
    page.tab.page.reload()
    assert "needs Chrome 85" in page.tab.page.locator("body").inner_text()


@pytest.mark.parametrize("kind", ["js", "css"])
def test_the_page_keeps_clear_of_what_its_oldest_browsers_lack(kind):
    texts = [path.read_text() for path in (ROOT / "companion").rglob(f"*.{kind}")]
    assert len(texts) >= 3
    assert re.search(NEWER_THAN_CHROME_85, "\n".join(texts), re.MULTILINE) is None
