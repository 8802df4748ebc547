"""One nation's panel. An action's key is on the panel of its target."""

from typing import Any

from kivy.properties import BooleanProperty, ObjectProperty

from companion.core.language import _
from companion.core.move import Move
from companion.games.race.rules.state import ABILITIES, AGENTS, Nation, State
from companion.games.race.screen import captions
from companion.games.race.words.terms import action_title
from companion.ui.widgets.badge import colour_of
from companion.ui.widgets.facing import Facing
from companion.view.snapshot import Snapshot
from kv import theme

_FILLS = {"funds": theme.GOLD, "build": theme.STONE, "fire": theme.FIRE, "defend": theme.ICE}


class NationPanel(Facing):
    """`tall` is for a panel with the board's whole height."""

    board = ObjectProperty()
    colour = ObjectProperty(theme.PAPER)
    active = BooleanProperty(False)
    tall = BooleanProperty(False)

    def __init__(self, seat: int, **properties: Any) -> None:
        self.seat = seat
        super().__init__(**properties)
        for agent in AGENTS:
            self.ids[agent].help = captions.agent_help(agent)

    def show(self, now: Snapshot) -> None:
        """`now` has the short names."""
        state: State = now.state
        seat, ids, nation = self.seat, self.ids, state.nation(self.seat)
        self.colour = colour_of(now.seats[seat - 1])
        self.active = seat == (state.winner or state.turn.seat)
        ids.badge.seat = now.seats[seat - 1]
        ids.name.name, ids.name.stand_in = now.names[seat], now.is_stand_in(seat)
        ids.name.help = captions.nation_help(state, seat, self.board.now.names)
        turn = state.turn
        ids.name.pips = tuple(n >= len(turn.done) for n in range(turn.actions)) if now.turn == seat else ()
        ids.purse.gold = nation.gold
        self.show_wall(nation, in_game=seat in state.seats)
        self._show_compass(now)
        self.show_agents(nation)
        self._show_actions(now)

    def show_wall(self, nation: Nation, *, in_game: bool = True) -> None:
        wall = self.ids.wall
        wall.blocks, wall.landed, wall.jolt = nation.wall, 1, 0
        wall.guarded = nation.standing == "general"
        wall.colour = theme.FIRE if in_game else theme.MUTED
        if not in_game:
            wall.note = _("left the game")
        elif nation.defenceless and 0 < len(nation.agents) < len(AGENTS) and not wall.guarded:
            wall.note = _("agents at risk")
        else:
            wall.note = "" if nation.wall else _("breached")

    def show_agents(self, nation: Nation) -> None:
        for agent in AGENTS:
            tile, held = self.ids[agent], agent in nation.agents
            tile.held, tile.last_needed = held, nation.one_from_winning and not held
            self.board.offer(
                tile, Move(self.seat, ABILITIES[agent]) if held else Move(self.seat, "hire", (agent,))
            )
        withdraw = self.ids.withdraw
        withdraw.art = nation.standing or ""
        if nation.standing:
            self._offer(withdraw, Move(self.seat, "withdraw"))

    def _show_compass(self, now: Snapshot) -> None:
        compass, target = self.ids.compass, now.state.nation(self.seat).compass
        compass.target, compass.swing = self.board.panels.get(target), 0
        compass.help = captions.compass_help(now.state, self.seat, now.names)
        if target is not None:
            compass.name, compass.colour = now.names[target], colour_of(now.seats[target - 1])

    def _show_actions(self, now: Snapshot) -> None:
        mover = now.state.turn.seat
        if mover == self.seat:
            moves = Move(mover, "funds"), Move(mover, "build")
            self._offer(self.ids.passing, Move(mover, "pass"))
        else:
            moves = Move(mover, "fire", (self.seat,)), Move(mover, "defend", (self.seat,))
        for key, move in zip((self.ids.first, self.ids.second), moves, strict=True):
            self._offer(key, move)
            key.fill, key.detail = _FILLS[move.verb], captions.forecast(now.state, move, now.names)
        self.ids.passing.shown = now.turn == self.seat

    def _offer(self, key: Any, move: Move) -> None:
        self.board.offer(key, move)
        key.text, key.help = action_title(move.verb), captions.action_help(move.verb)
