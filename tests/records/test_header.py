"""Latecomers, and house rules that came after the format's release."""

import pytest

from companion.core.setup import NumberRule
from companion.records.header import rule_titles
from companion.records.writing import write_record
from tests.games.straws import rules, words
from tests.records.reader import RACE, read, refusal

STRAWS = "game: straws\nplayers: Ana, Bo\n"


def written(text):
    record = read(text)
    return write_record(record.game, record.setup, record.position.moves())


def test_latecomers_are_written_by_seat_in_order():
    text = written(RACE + "player: Dai\narrives: Dai\nArrives: 2")
    assert "first: 1\narrives: 2\narrives: 4\nrule:" in text
    assert read(text).setup.arrives == (2, 4)


@pytest.mark.parametrize(
    ("lines", "line", "why"),
    [
        ("arrives: 1", 5, "both arrive late and start"),
        ("arrives: Bo\nfirst: 2", 5, "both arrive late and start"),
        ("arrives: 2\narrives: Bo", 6, "already arrives"),
        ("arrives: 2\narrives: 3", 6, "At least two"),
        ("arrives: 4", 5, "from 1 to 3"),
        ("1 funds\narrives: 2", 6, "above the first move"),
    ],
)
def test_a_latecomer_leaves_a_game_that_can_start(lines, line, why):
    error = refusal(RACE + lines)
    assert (error.line, why in error.why) == (line, True), error


class TestALaterRule:
    @pytest.fixture(autouse=True)
    def _clock(self, monkeypatch):
        clock = NumberRule("clock", 0, 3, 90, always_written=False, needs=("last", "wins"))
        monkeypatch.setattr(rules, "HOUSE_RULES", (*rules.HOUSE_RULES, clock))
        monkeypatch.setattr(words, "house_rule", lambda name: (name.title(), ""))
        rule_titles.cache_clear()
        yield
        rule_titles.cache_clear()

    def test_it_is_written_only_when_it_is_not_the_default(self):
        assert written(STRAWS + "rule: clock = 0").endswith("rule: heap = 7\nrule: last = wins\n\n")
        assert written(STRAWS + "rule: clock = 3").endswith("rule: last = wins\nrule: clock = 3\n\n")

    @pytest.mark.parametrize("seconds", [1, 2, 91])
    def test_it_is_off_or_in_its_range(self, seconds):
        assert "is 0, or a whole number from 3 to 90" in refusal(f"{STRAWS}rule: clock = {seconds}").why

    def test_it_may_need_another_rule(self):
        assert refusal(STRAWS + "rule: clock = 8\nrule: last = loses").why == "“Clock” needs “Last: wins”."
        assert read(STRAWS + "rule: clock = 0\nrule: last = loses").setup.house_rules["last"] == "loses"
