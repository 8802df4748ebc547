"""The table's menu, and its pages about who is playing: Seats, and Add a player."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from kivy.properties import NumericProperty, ObjectProperty, StringProperty

from companion.bots import EASY, STRONG
from companion.clients.screen.draw.painted import Plate
from companion.clients.screen.draw.pen import Pen
from companion.clients.screen.screens import GamePage
from companion.clients.screen.screens.players import Vacancy, vacancy_at
from companion.clients.screen.widgets import Choice
from companion.clients.screen.widgets.badge import NameChip, colour_of, player_chip, shape_of
from companion.clients.screen.widgets.controls import Segment
from companion.clients.screen.widgets.key import Key
from companion.core.game import length_words
from companion.core.language import _, listed
from companion.core.names import name_key
from companion.engine.commands import Arrive, PutAside, Sit
from companion.engine.view.lobby import newcomer_seat, why_no_hints, why_no_stand_ins
from companion.engine.view.model import GameView
from companion.engine.view.names import shortened
from companion.storage.model import HUMAN
from companion.storage.players import SavedPlayer, saved_players
from kv import theme

CHIPS = 4


class PausedGame(Key):
    """A card that shows the paused game, with a key to resume it."""

    prompt = StringProperty()

    def paint(self, pen: Pen) -> None:
        self.paint_ground(pen)
        button, rest = pen.box.inset(10).cut_bottom(56, 8)
        moves, rest = rest.cut_bottom(22)
        prompt, picture = rest.cut_bottom(48)
        pen.art(self.art, picture.inset(4))
        pen.text(self.prompt, prompt, 22, bold=True, align="center", lines=2, elide=True)
        pen.text(self.detail, moves, 16, theme.MUTED, align="center")
        pen.plate(button, theme.GOLD)
        pen.text(self.text, button.inset(8), 21, theme.NIGHT, bold=True, align="center")


class MenuScreen(GamePage):
    def show_game(self, game: GameView) -> None:
        kind, card = self.app.games[game.key], self.ids.card
        self.title = kind.title
        card.art, card.prompt, card.detail = game.key, game.headline, length_words(game.moves)
        self.ids.rules.why = "" if "guide" in kind.parts else _("This game has no rules page.")
        self.ids.hints.why = why_no_hints(kind, game.setup.house_rules)
        self.ids.hints.on = game.hints and not self.ids.hints.why
        self.ids.mute.on = self.app.settings.mute
        self.ids.count_on_screen.on = self.app.settings.count_on == "screen"

    def ask_to_abandon(self) -> None:
        self.app.question(
            _("Abandon this game?"),
            _("It goes to the history with no winner. To finish it another day, put it aside instead."),
            Choice(_("Keep playing")),
            Choice(_("Abandon"), partial(self.app.send, PutAside("abandon")), theme.FIRE),
        )


class HandoverRow(Plate):
    """A seat's name, which is a key, and who plays it."""

    number = NumericProperty(0)


class SeatName(Key):
    seat = ObjectProperty()

    def paint(self, pen: Pen) -> None:
        self.paint_ground(pen)
        pencil, rest = pen.box.inset(12, 2).cut_right(24, 8)
        pen.label(shape_of(self.seat), self.text, rest, 26, colour_of(self.seat), elide=True)
        pen.art("pencil", pencil, theme.MUTED)


class SeatsScreen(GamePage):
    """Who plays each seat, and under what name: a person, or a stand-in."""

    def show_game(self, game: GameView) -> None:
        if len(self.ids.rows.children) != len(game.seats):
            self._lay_out(game)
        no_stand_ins = why_no_stand_ins(self.app.games[game.key], game.setup.house_rules)
        for seat, row in enumerate(reversed(self.ids.rows.children), 1):
            row.ids.name.seat, row.ids.name.text = game.seats[seat - 1], game.setup.names[seat]
            row.ids.players.show(game.seats[seat - 1].controller, partial(_why_not, game, no_stand_ins, seat))
        self.ids.note.text = no_stand_ins or _(
            "A stand-in plays by itself, and the screen says which pieces to move for it."
        )

    def _lay_out(self, game: GameView) -> None:
        robots = Segment(EASY, _("Easy"), "robot"), Segment(STRONG, _("Strong"), "robot")
        self.ids.rows.clear_widgets()
        for seat in game.setup.seats:
            row = HandoverRow(number=seat)
            row.ids.players.offer([Segment(HUMAN, _("Person"), "person"), *robots], partial(self._pick, seat))
            self.ids.rows.add_widget(row)

    def rename(self, seat: int) -> None:
        self.app.go("players", vacancy=vacancy_at(self.app, seat, self.game.seats[seat - 1], self.game.seats))

    def _pick(self, seat: int, controller: str) -> None:
        self.app.send(Sit(seat, controller=controller))


def _why_not(game: GameView, no_stand_ins: str, seat: int, controller: str) -> str:
    if seat not in game.seats_in:
        return _("{name} is out of the game.").format(name=game.names[seat])
    return "" if controller == HUMAN else no_stand_ins


class GapKey(Key):
    """The room between two `neighbours`, each a name and a seat."""

    neighbours = ObjectProperty(())

    def paint(self, pen: Pen) -> None:
        ink = self.paint_ground(pen)
        mark, words = pen.box.inset(14, 4).cut_left(36, 12)
        pen.plate(mark.middle(36), theme.LINE if self.why else theme.GOLD, 18)
        pen.art("plus", mark.middle(18), theme.NIGHT)
        rows = words.middle(words.w, min(words.h, 72)).rows(2)
        for row, (name, seat) in zip(rows, self.neighbours, strict=False):
            pen.label(shape_of(seat), name, row, 22, ink if self.why else colour_of(seat), elide=True)


@dataclass
class Newcomer:
    """The name chosen so far, which outlives the page while another is typed."""

    name: str = ""


class LatecomerScreen(GamePage):
    """The page that seats a latecomer between two players, or brings back someone who left."""

    note = StringProperty()

    def enter(self, newcomer: Newcomer | None = None) -> None:
        self._newcomer = newcomer or Newcomer()
        self._saved: list[SavedPlayer] = []
        self.app.remember(newcomer=self._newcomer)
        super().enter()
        self._seats_in = self.game.seats_in
        self.ask(saved_players, self._hear)

    def show_game(self, game: GameView) -> None:
        if (arrival := game.arrival) is None:
            return
        self.ids.gaps.clear_widgets()
        self.ids.returners.clear_widgets()
        present = [seat for seat in game.setup.seats if seat not in arrival.left]
        for pair in zip(present, present[1:] + present[:1], strict=True):
            gap = GapKey(neighbours=[(game.setup.names[seat], game.seats[seat - 1]) for seat in pair])
            gap.meaning, gap.fill = Arrive(pair[0], self._newcomer.name), theme.RAISED
            self._add(gap, self.ids.gaps, arrival.why_full)
        for seat in arrival.left:
            look, text = game.seats[seat - 1], _("{name} is back").format(name=game.names[seat])
            key = Key(text=text, art=shape_of(look), fill=colour_of(look), meaning=Arrive(seat, returns=True))
            key.font_size = 22
            self._add(key, self.ids.returners, arrival.why_full)
        later = _("{why} A seat taken here is for the next game.").format(why=arrival.why_not_now)
        waiting = _("Waiting for the next game: {names}.").format(names=listed(list(arrival.waiting)))
        notes = arrival.why_full or (arrival.why_not_now and later), waiting if arrival.waiting else ""
        self.note = " ".join(filter(None, notes))
        self._show_names()

    def pick_another(self) -> None:
        seats = self.game.seats
        vacancy = Vacancy(newcomer_seat(None, seats), seats, partial(setattr, self._newcomer, "name"))
        self.app.go("players", vacancy=vacancy)

    def _add(self, key: Key, holder: Any, why: str) -> None:
        key.why = why
        key.bind(on_tap=lambda tapped: self.app.send(tapped.meaning, self._arrived))
        holder.add_widget(key)

    def _arrived(self) -> None:
        """Goes back to the game, unless the seat is for the next one, which this page then says."""
        self._newcomer.name = ""
        if self.game.seats_in != self._seats_in:
            self.app.restart()
        elif self.open:
            self.show_game(self.game)

    def _hear(self, saved: list[SavedPlayer]) -> None:
        self._saved = saved
        self._show_names()

    def _show_names(self) -> None:
        seated, chosen = {*map(name_key, self.game.setup.players)}, self._newcomer.name
        free = [player for player in self._saved if name_key(player.name) not in seated]
        shown = free[:CHIPS]
        if further_down := [player for player in free[CHIPS:] if player.name == chosen]:
            shown[-1:] = further_down
        self.ids.chips.clear_widgets()
        for player, name in zip(shown, shortened([player.name for player in shown]), strict=True):
            chip = player_chip(player, NameChip, text=name, on_tap=partial(self._toggle, player.name))
            chip.chosen = player.name == chosen
            self.ids.chips.add_widget(chip)

    def _toggle(self, name: str, _chip: Key) -> None:
        self._newcomer.name = "" if self._newcomer.name == name else name
        self.show_game(self.game)
