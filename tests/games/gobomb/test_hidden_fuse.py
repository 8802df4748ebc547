"""Two games that differ only in the fuse give everybody and everything the same, until one explodes."""

from random import Random

import pytest

from companion.bots import EASY, STRONG
from companion.engine import commands
from companion.engine.view.log import alternatives, log_lines
from companion.engine.view.model import TOUCHSCREEN, Viewer
from companion.engine.view.projection import view
from companion.engine.view.veil import without_secrets
from companion.games import GAMES
from companion.games.gobomb import secrets
from companion.games.gobomb.state import LIVE_FUSE, Fuse
from tests.harness import Evening

CARDS = ("left1", "left2", "right1", "copy", "left1", "burn1")
FIRST_FUSE = ("fuse 3", "2 play burn2", "3 play burn2", "4 play left1", "1 reveal left1")


class Twin:
    """One of the two tables, with a phone in seat 1, one that watches, and all that they are ever given."""

    def __init__(self, earlier, length, stand_ins, **house):
        self.evening = evening = Evening()
        evening.change(voice="steps", memory_aid=True)
        evening.start("gobomb", 4, (*earlier, f"fuse {length}"), stand_ins, **LIVE_FUSE, **house)
        evening.do(commands.Plan, hints=True)
        self.phone, watcher = evening.phone(1), evening.phone()
        self.viewers = TOUCHSCREEN, Viewer(), Viewer(self.phone.key), Viewer(watcher.key)
        self.published = [evening.watch(viewer) for viewer in self.viewers]
        self.blasts, self._first_revision = evening.state.blasts, evening.revision

    @property
    def exploded(self):
        return any(position.state.blasts > self.blasts for position in self.evening.live.position.line())

    def act(self, seed):
        """Does one thing by chance, and returns the table's answer."""
        evening, dice = self.evening, Random(seed)
        seat, card, number = evening.game.acting or 1, dice.choice(CARDS), dice.randint(1, 7)
        deeds = [
            lambda: evening.press(*[seat] * (number % 3 + 1)) or evening.hold(seat),
            lambda: evening.key_press(seat, number % 4 + 1),
            lambda: evening.wait(number + 4, step=0.1),
            lambda: self.phone.choose(dice.choice([card, f"seal {card}"])),
            lambda: evening.undo() if evening.live.number > len(FIRST_FUSE) * self.blasts + 3 else None,
            lambda: evening.attempt(
                dice.choice([f"set timer {number}", f"2 holds {number}", f"fuse {number}"])
            ),
            lambda: evening.attempt(dice.choice(["set cards 3", "2 set boomy", "4 leave", "4 join"])),
            lambda: evening.do(commands.Pause, True) or evening.do(commands.Pause, False),
        ]
        return dice.choice(deeds)() if dice.random() < 0.4 else self._play_on(card)

    def _play_on(self, card):
        evening = self.evening
        if evening.game.turn not in evening.game.stand_ins:
            return evening.choose(card)
        evening.choose(commands.GO_ON)
        return evening.wait(4, step=0.2)

    def given(self):
        """Returns all that has reached anybody since the last call, and all that they could ask for."""
        evening, hints = self.evening, []
        state, numbers = evening.engine.state, range(evening.live.number + 2)
        evening.engine.hint(hints.append)
        evening.settle()
        found = {
            "views": [[self._undated(each) for each in views] for views in self.published],
            "lamps and buzzer": evening.seen[:],
            "refusals": evening.refusals[:],
            "stand-ins": [move for move in evening.moves if not move.startswith("fuse")],
            "hints": hints,
            "log": log_lines(state, numbers),
            "changes": [alternatives(state, number) for number in numbers[-3:]],
            "download": without_secrets(evening.store.load(evening.live.id), GAMES).entries,
        }
        for heard in (*self.published, evening.seen, evening.refusals):
            heard.clear()
        return found

    def _undated(self, seen):
        """The date, and the revision that a table starts from, follow the real clock."""
        game, revision = seen.game, seen.revision - self._first_revision
        turn_id, setup = game.turn_id - self._first_revision, game.setup._replace(date=None)
        game = game._replace(revision=revision, turn_id=turn_id, setup=setup)
        return seen._replace(revision=revision, game=game)


def compare(seed):
    """Plays two tables alike until a fuse runs out, and returns how many rounds they were the same for."""
    dice = Random(seed)
    earlier, stand_ins = dice.choice([(), FIRST_FUSE]), dice.choice([{}, {3: EASY}, {2: STRONG, 4: EASY}])
    mode = "points" if earlier else dice.choice(["points", "blow-up"])
    twins = [Twin(earlier, length, stand_ins, mode=mode) for length in dice.sample(range(5, 8), 2)]
    with twins[0].evening, twins[1].evening:
        for _step in range(24):
            deed = dice.random()
            answers = [twin.act(deed) for twin in twins]
            if any(twin.exploded for twin in twins):
                break
            one, other = (twin.given() for twin in twins)
            assert answers[0] == answers[1]
            for channel in one:
                assert one[channel] == other[channel], channel
        return sum(" reveal " in move for move in one["stand-ins"][len(earlier) :])


def test_nothing_tells_two_fuses_apart_until_one_explodes():
    assert compare(0) + compare(1) >= 2


@pytest.mark.parametrize(
    ("name", "leak", "channel"),
    [
        ("_shown_length", lambda state, _audience: state.timer, "views"),
        ("hides", lambda *_: False, "views|log"),
    ],
)
def test_a_planted_leak_is_caught(monkeypatch, name, leak, channel):
    monkeypatch.setattr(secrets, name, leak)
    with pytest.raises(AssertionError, match=channel):
        compare(0)


def test_a_fuse_whose_explosion_is_undone_is_shown_and_the_next_is_not_drawn_afresh():
    with Evening() as evening:
        evening.start("gobomb", 4, FIRST_FUSE[:-1], **LIVE_FUSE)
        assert evening.game.board.fuse == Fuse(3, 7)
        evening.play(FIRST_FUSE[-1])
        drawn = evening.moves
        assert view(evening.engine.state, TOUCHSCREEN).game.board.fuse == Fuse(3, 7)
        evening.undo()
        assert evening.game.board.fuse == Fuse(3, 3)
        evening.play(FIRST_FUSE[-1])
        assert evening.moves == drawn
