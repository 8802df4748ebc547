"""A real table, simulated. Its hands know only the English sentences of the instruction card."""

import re
from collections import defaultdict

from companion.games.gobomb import events

AGENTS = ("Engineer", "Treasurer", "General", "Strategist")
NAME, AGENT, NUMBER = r"([A-Z][a-z]+)", f"({'|'.join(AGENTS)})", r"(\d+|an?)"


def number(word):
    return int(word) if word.isdecimal() else 1


class Hands:
    """With `checks`, they also count each total that a step gives, and put it right."""

    def __init__(self, names, checks):
        self.names, self.checks = names, checks
        self.pieces = defaultdict(int)

    def do(self, step):
        for pattern, action in self._sentences():
            if found := re.fullmatch(pattern, step.text):
                action(*found.groups())
                break
        else:
            raise AssertionError(f"these hands do not know how to {step.text!r}")
        what = {"coin": "gold", "block": "wall", "burst": "explosion", "shrapnel": "shrapnel"}.get(step.art)
        for name, total in re.findall(rf"{NAME} (\d+)", step.total) if self.checks else ():
            self.pieces[name, what] = int(total)

    def _sentences(self):
        put, add = self._put, self._add
        return (
            (rf"{NAME}: (take|return) {NUMBER} (gold)", add),
            (rf"{NAME}: (add|remove) {NUMBER} blocks?", lambda *words: add(*words, "wall")),
            (rf"{NAME}: (draw|return) {NUMBER} (explosion|shrapnel) tokens?", add),
            (
                rf"{NAME}: hand {NUMBER} gold to {NAME}",
                lambda a, n, b: (add(a, "return", n), add(b, "take", n)),
            ),
            (
                rf"{NAME}: pay {NUMBER} gold, take the {AGENT}",
                lambda a, n, it: (add(a, "return", n), put(a, it, 1)),
            ),
            (rf"{NAME}: hand the {AGENT} to {NAME}", lambda a, it, b: (put(a, it, 0), put(b, it, 1))),
            (rf"{NAME}: (?:take|move) the {AGENT}(?: back)?", lambda a, it: put(a, it, 1)),
            (rf"{NAME}: stand the {AGENT} in front", lambda a, it: put(a, it, 2)),
            (rf"{NAME}: return the {AGENT}", lambda a, it: put(a, it, 0)),
            (r"Everyone: return your agents", lambda: [put(a, it, 0) for a in self.names for it in AGENTS]),
            (rf"{NAME}: point your compass at {NAME}", lambda a, b: put(a, "compass", b)),
            (rf"{NAME}: put your compass away", lambda a: put(a, "compass", 0)),
            (rf"{NAME}: put all your pieces away", self._clear),
            (rf"{NAME}: take Boomy", lambda a: put("", "boomy", a)),
            (r"(?:Timer (?:back )?to|Stack time cards 0 to) (\d).*", lambda n: put("", "timer", int(n))),
            (r"Everyone: begin this round with (\d) cards", lambda n: put("", "cards", int(n))),
            (r"Everyone: take your (?:five cards|cards back)", lambda: put("", "cards", 5)),
            (rf"{NAME}: lay (.*\d|Copy) face up", lambda a, card: put(a, "card", card)),
            (rf"Lay (.*) for {NAME}", lambda card, a: put(a, "card", card)),
            (rf"{NAME}: take back your face-up card", lambda a: put(a, "card", 0)),
            (
                r".*(check your|forward and back|face.down|rejoin|sit out|come back in|back in the box).*",
                lambda _: None,
            ),
            (rf"{NAME}: (.*(?:block|agents|compass against|{'|'.join(AGENTS)}).*)", self._set_up),
        )

    def _put(self, name, what, amount):
        self.pieces[name, what] = amount

    def _add(self, name, verb, count, what="gold"):
        self.pieces[name, what] += number(count) * (1 if verb in ("take", "add", "draw") else -1)

    def _clear(self, name):
        for spot in [spot for spot in self.pieces if spot[0] == name]:
            del self.pieces[spot]

    def _set_up(self, who, everything):
        for name in self.names if who == "Everyone" else [who]:
            self._clear(name)
            for what, pattern in (("wall", r"(\d+) block"), ("gold", r"(\d+) gold")):
                self._put(name, what, sum(map(int, re.findall(pattern, everything))))
            for agent, standing in re.findall(rf"{AGENT}( standing)?", everything):
                self._put(name, agent, 1 + bool(standing))
            for target in re.findall(rf"compass against {NAME}", everything):
                self._put(name, "compass", target)

    def play(self, now, by_a_person):
        """Does what a move itself is: laying a card, clearing the row, or having found the table so."""
        move, state = now.position.move, now.state
        for event in now.position.events:
            if isinstance(event, events.CardPlayed) and by_a_person:
                self._put(now.names[event.seat], "card", self.expected(now)[now.names[event.seat], "card"])
            elif isinstance(event, events.RoundEnded):
                for name in self.names:
                    self._put(name, "card", 0)
                self._put("", "cards", now.position.before.state.cards - 1)
                if state.house.counting:
                    self._put("", "boomy", now.names[event.holder])
                    self._put("", "timer", event.timer)
        if move.verb.startswith("set "):
            what = move.verb.removeprefix("set ")
            name = "" if what in ("boomy", "timer", "cards") else now.names[move.seat]
            for spot in (
                AGENTS if what == "agents" else [what.removesuffix("s") if what == "explosions" else what]
            ):
                self._put(name, spot, self.expected(now).get((name, spot), 0))

    def expected(self, now):
        """Reads from the game's own state what should be on the table."""
        state, names, found = now.state, now.names, {}
        for seat, name in names.items():
            if now.game.key == "race":
                nation = state.nation(seat)
                found |= {(name, "gold"): nation.gold, (name, "wall"): nation.wall}
                found[name, "compass"] = names.get(nation.compass, 0)
                for agent in AGENTS:
                    found[name, agent] = (agent.lower() in nation.agents) + (agent.lower() == nation.standing)
            else:
                player = state.player(seat)
                found |= {(name, "explosion"): player.explosions, (name, "shrapnel"): player.shrapnel}
                if state.phase == "playing":
                    card = state.laid.get(seat)
                    found[name, "card"] = now.game.words.house_value("deck", card) if card else 0
                    found |= {
                        ("", "boomy"): names[state.boomy],
                        ("", "timer"): state.timer,
                        ("", "cards"): state.cards,
                    }
        return found
